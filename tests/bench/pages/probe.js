// Runs in each page before the form's own script.

const memories = [];
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (...args) => {
  const result = await instantiate(...args);
  memories.push(result.instance.exports.memory);
  return result;
};

const { promise: drawn, resolve } = Promise.withResolvers();
const { promise: found, resolve: resolveFound } = Promise.withResolvers();
const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

window.probe = {
  drawn,
  found,
  wasmBytes: () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0),

  watch(form) {
    window.form = form;
    addEventListener('keydown', () => console.timeStamp('key'), true);
    let isDrawn = false;
    new MutationObserver(() => {
      if (!(isDrawn ||= form.root.querySelector('input'))) return;
      document.body.getBoundingClientRect();
      console.timeStamp('laid out');
      resolve(performance.now());
      // The peers have no rules, and could check from their first draw.
      if (!form.hasFinding || form.hasFinding()) resolveFound(performance.now());
    }).observe(form.root, { subtree: true, childList: true, attributes: true, characterData: true });
  },

  /** Asked after the key, and late enough not to be charged to it. */
  async stateAfterKey() {
    await new Promise((resolve) => addEventListener('keyup', resolve, { once: true }));
    for (let frames = 0; frames < 3; frames++) await frame();
    return { text: window.form.box().value, errors: window.form.errors(), isValid: window.heard?.[0] };
  },
};
