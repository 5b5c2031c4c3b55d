import type { ContentBlockParam, ToolUseBlockParam } from '@anthropic-ai/sdk/resources/messages';
import type { AgentRequest, AgentResult } from '../agent';
import { badReport, noReport, refused, tooLarge, tooManyTurns } from '../failures';
import { headedPrompt } from '../heading';
import type { Prices } from '../prices';
import { checkReport } from '../report';
import { FINISH, Toolbox, type ToolResult } from '../tools/toolbox';
import { transcribe } from '../transcript';
import type { Endpoint } from './endpoint';
import { HandOff, NOTE_REQUEST } from './hand-off';
import { BREAKPOINT, History } from './history';
import { ask } from './model';
import { Reply } from './reply';
import { textBlock, textOf, wellFormed } from './text';

const MAX_OUTPUT_TOKENS = 32_000;
/** How often a model is asked again for a report that is missing or malformed. */
const REMINDERS = 2;
const REMINDER = `Go on with the tools, and end by calling ${FINISH}.`;
const CUT_OFF = 'Your reply reached the output limit, so this call was not made. Do it in smaller steps.';

export interface Service {
  readonly endpoint: Endpoint;
  readonly model: string;
  readonly prices: Prices;
}

/** The `api` back end's tool loop. Each step gives the conversation's result, or undefined to go on. */
export class Conversation<Report> {
  private readonly toolbox: Toolbox;
  private readonly handOff = new HandOff();
  private history: History;
  private isHandingOff = false;
  private reminders = 0;

  constructor(
    private readonly request: AgentRequest<Report>,
    private readonly service: Service,
  ) {
    this.toolbox = new Toolbox(request);
    this.history = new History(request.instructions, [headedPrompt(request)]);
  }

  async run(): Promise<AgentResult<Report>> {
    for (let turn = 0; turn < this.request.maxTurns; turn++) {
      const result = await this.takeTurn();
      if (result) return result;
    }
    return this.request.signal.aborted ? { kind: 'cancelled' } : tooManyTurns(this.request.maxTurns);
  }

  private async takeTurn(): Promise<AgentResult<Report> | undefined> {
    const { request, service } = this;
    const body = {
      model: service.model,
      max_tokens: MAX_OUTPUT_TOKENS,
      stream: true as const,
      tools: this.toolbox.definitions,
      system: [{ ...textBlock(request.instructions || REMINDER), ...BREAKPOINT }],
      messages: this.history.withBreakpoints(),
    };
    const answer = await ask(body, request, service);
    if (answer === 'context-full') return this.startAfresh('');
    return answer instanceof Reply ? this.follow(answer) : answer;
  }

  private async follow({ content, stopReason }: Reply): Promise<AgentResult<Report> | undefined> {
    const words = textOf(content);
    const calls = content.filter((block) => block.type === 'tool_use');
    if (words) transcribe(this.request, words);
    if (stopReason === 'refusal') return refused(words);
    if (stopReason === 'model_context_window_exceeded') return this.startAfresh('');
    if (this.isHandingOff && calls.length === 0) return this.startAfresh(words);

    // The API takes back neither an empty message nor one that is only thinking, as at the output limit.
    this.history.add('assistant', words || calls.length > 0 ? content : [textBlock('(no reply)')]);
    if (calls.length > 0) return this.answerCalls(calls, stopReason === 'max_tokens' ? content.at(-1) : undefined);
    if (stopReason !== 'pause_turn' && this.reminders++ >= REMINDERS) return noReport(words);
    return this.goOn([textBlock(REMINDER)]);
  }

  private async answerCalls(
    calls: readonly ToolUseBlockParam[],
    cutOff: ContentBlockParam | undefined,
  ): Promise<AgentResult<Report> | undefined> {
    const results: ContentBlockParam[] = [];
    const isFinish = (call: ToolUseBlockParam): number => Number(call.name === FINISH);
    // A report speaks of finished work, so the calls that came with it are made first.
    for (const call of calls.toSorted((a, b) => isFinish(a) - isFinish(b))) {
      if (this.request.signal.aborted) return { kind: 'cancelled' };
      transcribe(this.request, `> ${call.name} ${JSON.stringify(call.input)}`);
      const result = call === cutOff ? { text: CUT_OFF, isError: true } : await this.use(call);
      if ('kind' in result) return result;
      transcribe(this.request, result.text);
      const error = result.isError ? { is_error: true } : {};
      results.push({ type: 'tool_result', tool_use_id: call.id, content: wellFormed(result.text), ...error });
    }
    return this.goOn(results);
  }

  private async use(call: ToolUseBlockParam): Promise<ToolResult | AgentResult<Report>> {
    if (call.name !== FINISH) {
      const result = await this.toolbox.use(call.name, call.input);
      this.handOff.record(call, result);
      return result;
    }
    const checked = checkReport(this.request.report, call.input);
    if (checked.kind === 'reported') return checked;
    if (this.reminders++ >= REMINDERS) return badReport(checked.problem);
    return { text: `The report is not valid: ${checked.problem}.`, isError: true };
  }

  private goOn(content: ContentBlockParam[]): AgentResult<Report> | undefined {
    // The model was asked for its note, and used tools instead.
    if (this.isHandingOff) return this.startAfresh('');
    this.history.add('user', content);
    this.isHandingOff = this.history.isFull(this.request.contextTokens);
    if (this.isHandingOff) this.history.append(textBlock(NOTE_REQUEST));
    return undefined;
  }

  private startAfresh(words: string): AgentResult<Report> | undefined {
    if (!this.history.hasReplies) return tooLarge();
    const note = this.handOff.note(words);
    transcribe(this.request, note);
    this.history = new History(this.request.instructions, [headedPrompt(this.request), note]);
    this.isHandingOff = false;
    return undefined;
  }
}
