// A saved notebook holds this for each view, so it only asks the kernel for the rest.

// A reply reaches every view of the widget, so each request has a name of its own.
function kernel(model, signal) {
  const waiting = new Map();
  const receive = (reply, buffers) => waiting.get(reply.to)?.({ ...reply, buffers });
  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => model.off("msg:custom", receive));
  return (request) => {
    const id = String(Math.random());
    const reply = new Promise((resolve) => waiting.set(id, resolve));
    try {
      model.send({ ...request, id });
    } catch {} // the kernel is gone: no reply comes, and the view says that it waits
    return reply.finally(() => waiting.delete(id));
  };
}

async function open(el, ask, signal) {
  const opening = await ask({ wants: "tabs" });
  if (opening.error) return el.append(opening.error);
  const address = URL.createObjectURL(new Blob([opening.script], { type: "text/javascript" }));
  const { Cell } = await import(address);
  URL.revokeObjectURL(address);
  if (!signal.aborted) new Cell(el, ask, opening, signal);
}

// With no kernel to answer, as in an exported notebook, nothing is drawn and the picture below stays.
export default {
  render({ model, el }) {
    const ending = new AbortController();
    open(el, kernel(model, ending.signal), ending.signal);
    return () => ending.abort();
  },
};
