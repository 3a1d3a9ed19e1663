// <cluster-form>: adapts properties and events to the editor, which draws and decides.
import { BaseElement, errorStrip, styledRoot, takeOverProperties } from './dom.js';
import { lazyReport } from './lazy-report.js';
import { core, engine, messageOf, onNextOutcome } from './modules.js';
import { plain, plainText } from './plain.js';
import { Readiness } from './readiness.js';
import { Session } from './session.js';
import { acceptDocuments, download } from './transfer.js';

/** @import { Form } from '../../pkg/core/core.js' */
/** @import { ClusterForm as Api, ServerError } from '../types/element.js' */

/** @implements {Api} */
export class ClusterForm extends BaseElement {
  static formAssociated = true;
  static observedAttributes = ['form'];

  #root = styledRoot(this);
  #internals = this.attachInternals();
  #session = new Session();
  #readiness = new Readiness();
  /** What the host asked for before there was an editor. @type {((editor: Form) => void)[]} */
  #calls = [];
  /** @type {HTMLElement | undefined} */
  #strip;
  #isStale = false;
  #isRefused = false;

  constructor() {
    super();
    acceptDocuments(this, (text) => this.#import(text));
    // A subclass's setters need its fields, which do not exist yet.
    if (new.target === ClusterForm) takeOverProperties(this, ['form', 'context', 'current', 'value', 'text']);
  }

  get form() {
    return this.#session.setup.form;
  }
  set form(form) {
    this.#setUp({ form: form ?? undefined });
  }

  get context() {
    return this.#session.setup.context;
  }
  set context(context) {
    this.#setUp({ context });
  }

  get current() {
    return this.#session.setup.current;
  }
  set current(current) {
    this.#setUp({ current });
  }

  /** @returns {unknown} */
  get value() {
    const editor = this.#editor();
    return editor ? editor.value() : this.#session.input.value;
  }
  set value(value) {
    // A framework that sets every property must not wipe the text with an unset value.
    if (value == null && this.#session.needsEngine) return;
    this.#session.start({ value: value ?? undefined });
    this.#invalidate();
  }

  /** @returns {string | undefined} */
  get text() {
    return this.#editor()?.text() ?? this.#session.input.text;
  }
  set text(text) {
    if (text == null && this.#session.input.text === undefined) return;
    this.#session.start({ text: text ?? undefined });
    this.#invalidate();
  }

  get ready() {
    return this.#readiness.promise;
  }

  get report() {
    return this.#editor()?.report();
  }

  get dirty() {
    this.#editor();
    return this.#session.isDirty;
  }

  /** @param {string} path */
  focusField(path) {
    this.#call((editor) => editor.focusField(String(path)));
  }

  /** @param {ServerError[]} errors */
  showErrors(errors) {
    if (!Array.isArray(errors)) throw new TypeError('showErrors takes a list of { path, message }');
    // An Error's message is not enumerable.
    const copies = errors.map((error) => ({ path: error?.path, message: String(error?.message ?? error) }));
    copies.forEach((copy) => (copy.message = copy.message.toWellFormed()));
    this.#call((editor) => editor.showErrors(plain('errors', copies)));
  }

  connectedCallback() {
    // To the browser this attribute names a <form>, and would cut the element off from the one around it.
    if (this.closest('form')) this.removeAttribute('form');
    this.#invalidate();
  }

  disconnectedCallback() {
    queueMicrotask(() => this.isConnected || this.#session.park());
  }

  /** @param {string} _name @param {string | null} _old @param {Api['form'] | null} form */
  attributeChangedCallback(_name, _old, form) {
    if (form) this.form = form;
  }

  formAssociatedCallback() {
    this.#tellForm();
  }

  formResetCallback() {
    this.#call((editor) => editor.revert());
  }

  /** @param {boolean} isDisabled */
  formDisabledCallback(isDisabled) {
    this.inert = isDisabled;
  }

  /** @param {import('./session.js').Setup} change */
  #setUp(change) {
    this.#session.setUp(change);
    this.#invalidate();
  }

  /** Properties come one by one and in any order, so they are applied together afterwards. */
  #invalidate() {
    this.#readiness.renew();
    if (!this.#isStale) queueMicrotask(() => this.#isStale && this.#update());
    this.#isStale = true;
  }

  /** The editor, if it holds all that the host has set. */
  #editor() {
    if (this.#isStale || (!this.#session.editor && !this.#isRefused)) this.#update();
    return this.#isRefused || this.#session.hasNewInput ? undefined : this.#session.editor;
  }

  /** @param {(editor: Form) => void} call */
  #call(call) {
    this.#calls.push(call);
    this.#update();
  }

  #update = () => {
    this.#isStale = false;
    const session = this.#session;
    if (session.setup.form === undefined) return;
    core.request();
    if (session.needsEngine) engine.request();
    if (!core.isLoaded || !engine.isLoaded) onNextOutcome(this.#update);
    const failure = core.failure ?? engine.failure;
    /** @type {string[]} */
    let events = [];
    try {
      const editor = session.apply();
      this.#isRefused = false;
      this.#say(editor ? undefined : failure, () => this.#retry());
      if (editor) {
        events = session.followEngine();
        this.#calls.splice(0).forEach((call) => call(editor));
        this.#draw(editor);
        engine.request();
      }
      if (failure || (editor && engine.isLoaded)) this.#readiness.settle(failure);
    } catch (error) {
      // The draft is kept for a corrected request, but must not be sent under the old one.
      this.#isRefused = true;
      session.editor?.unmount();
      this.#say(`The form cannot be shown: ${messageOf(error)}`);
      this.#readiness.settle(error);
    }
    this.#tellForm();
    events.forEach((kind) => this.#emit(kind));
  };

  /** @param {Form} editor */
  #draw(editor) {
    if (!this.isConnected) return this.#session.park();
    this.#session.unpark();
    editor.render(this.#root, this.#notify);
  }

  /** @param {unknown} error Nothing clears the last one. @param {() => void} [retry] */
  #say(error, retry) {
    this.#strip?.remove();
    this.#strip = error ? errorStrip(messageOf(error), retry) : undefined;
    if (this.#strip) this.#root.prepend(this.#strip);
  }

  #retry() {
    [core, engine].filter((module) => module.failure).forEach((module) => module.retry());
    this.#invalidate();
  }

  #notify = (/** @type {string} */ kind, /** @type {string} */ text, /** @type {string} */ name) => {
    this.#tellForm();
    if (kind === 'copy') this.#copy(text);
    else if (kind === 'download') download(text, name);
    else if (kind === 'retry') this.#retry();
    else this.#emit(kind);
  };

  /** @param {string} text */
  async #copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      this.#say('Nothing was copied: this page may not use the clipboard. Select the text, or download it.');
      this.#strip?.scrollIntoView({ block: 'nearest' });
    }
  }

  /** @param {string | Promise<string>} coming */
  async #import(coming) {
    try {
      const text = plainText(await coming);
      await engine.load();
      this.#call((editor) => editor.importText(text));
      this.#emit('change');
    } catch (error) {
      this.#say(`The text was not loaded: ${messageOf(error)}`);
    }
  }

  /** @param {string} kind */
  #emit(kind) {
    const editor = this.#editor();
    const detail = editor && lazyReport(editor);
    this.dispatchEvent(new CustomEvent(`cluster-form-${kind}`, { bubbles: true, composed: true, detail }));
  }

  #tellForm() {
    if (!this.#internals.form) return;
    const editor = this.#isRefused ? undefined : this.#session.editor;
    const obstacle = editor ? editor.obstacle() : 'The form has not loaded.';
    const anchor = ['[aria-invalid]', '#confirm', '#submit'].map((selector) => this.#root.querySelector(selector));
    const focusable = anchor.find((element) => element instanceof HTMLElement);
    this.#internals.setValidity({ customError: obstacle !== undefined }, obstacle, focusable);
    this.#internals.setFormValue(editor && obstacle === undefined ? JSON.stringify(lazyReport(editor).submit) : null);
  }
}
