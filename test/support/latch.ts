/** Holds a scripted agent at a point of the test's choosing. `reached` resolves once it is there. */
export function latch() {
  let arrive, open;
  const reached = new Promise((resolve) => (arrive = resolve));
  const opened = new Promise((resolve) => (open = resolve));
  const wait = () => {
    arrive();
    return opened;
  };
  return { reached, wait, open };
}
