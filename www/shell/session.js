// What a host has set on one element, and the editor in wasm that follows it.
import { Form } from '../../pkg/core/core.js';
import { core, engine } from './modules.js';
import { plain, plainText } from './plain.js';

/** @typedef {{ form?: import('../types/index.js').FormName, context?: object, current?: unknown }} Setup */
/** @typedef {{ value?: unknown, text?: string }} Input Neither means the defaults. */

/** Wasm memory never shrinks and the garbage collector does not feel it, so few editors may linger off the page. */
const MOST_PARKED = 4;
/** @type {Set<Session>} */
const parked = new Set();

export class Session {
  /** @type {Setup} */
  setup = {};
  /** @type {Input} */
  input = {};
  /** @type {Form | undefined} */
  editor;
  /** The editor has yet to take `input`. */
  hasNewInput = false;
  #hasNewSetup = false;
  #hadEdits = false;
  /** What the editor was last told about the engine. @type {Error | boolean} */
  #engineState = false;

  /** @param {Setup} change */
  setUp(change) {
    this.setup = { ...this.setup, ...change };
    this.#hasNewSetup = true;
  }

  /** @param {Input} input */
  start(input) {
    this.input = input;
    this.hasNewInput = true;
    this.#hadEdits = false;
  }

  get isDirty() {
    return this.#hadEdits || (this.editor?.isDirty() ?? false);
  }

  /** Only the engine reads text. */
  get needsEngine() {
    return this.hasNewInput && this.input.text !== undefined;
  }

  /** Hands the editor what is new. Throws for a bad request, and leaves the draft as it was. */
  apply() {
    if (!core.isLoaded || (this.needsEngine && !engine.isLoaded)) return undefined;
    const text = this.needsEngine ? plainText(this.input.text) : undefined;
    const value = this.hasNewInput ? plain('value', this.input.value) : undefined;
    const wasOpen = this.editor !== undefined;
    if (!this.editor || this.#hasNewSetup) {
      const { form, context, current } = this.setup;
      const setup = { form: String(form), context: plain('context', context), current: plain('current', current) };
      if (this.editor) {
        this.editor.setUp(setup);
      } else {
        this.editor = new Form(setup, text);
        this.#engineState = engine.isLoaded;
      }
      this.#hasNewSetup = false;
    }
    if (this.hasNewInput) {
      if (value !== undefined) this.editor.setValue(value);
      else if (wasOpen && text !== undefined) this.editor.setText(text);
      else if (wasOpen) this.editor.reset();
      this.input = { value, text };
      this.hasNewInput = false;
    }
    return this.editor;
  }

  /** Tells the editor if the engine has come or failed, and returns the events that this calls for. */
  followEngine() {
    const state = engine.failure ?? engine.isLoaded;
    if (!this.editor || state === this.#engineState) return [];
    const submits = this.editor.followEngine(engine.failure?.message);
    this.#engineState = state;
    const events = [];
    if (engine.isLoaded && this.isDirty) events.push('change');
    if (submits) events.push('submit');
    return events;
  }

  /** Its elements stay, so that a host that puts it back can restore the focus. */
  park() {
    parked.delete(this);
    parked.add(this);
    if (parked.size > MOST_PARKED) [...parked][0].#hibernate();
  }

  unpark() {
    parked.delete(this);
  }

  /** Keeps the draft, but not its undo history. */
  #hibernate() {
    const { editor } = this;
    if (editor?.isDirty() && !this.hasNewInput) {
      this.input = editor.hasText() ? { text: editor.text() } : { value: editor.value() };
      this.#hadEdits = true;
    }
    editor?.unmount();
    editor?.free();
    this.editor = undefined;
    this.hasNewInput = true;
    parked.delete(this);
  }
}
