/** Where a view can send a person. None of these throws: a failure is shown as a notice. */
export interface Navigation {
  /** With no ids, all that is ready. */
  readonly dispatch: (ids?: readonly string[]) => void;
  /** Dispatches, and goes on as rows become ready. */
  readonly watch: () => void;
  readonly openSettingsNote: () => void;
  readonly openSetup: () => void;
  readonly openChecks: () => void;
  readonly openPlan: () => void;
  readonly openScan: () => void;
  readonly openReview: () => void;
  readonly openRun: () => void;
  readonly openStats: () => void;
  readonly openTask: (id: string) => void;
  readonly openNote: (pathFromDocs: string) => void;
  readonly openLedger: () => void;
}
