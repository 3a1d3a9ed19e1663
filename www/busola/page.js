// The Worker Pools page. One lives for each cluster, while Busola discards the elements around it.
import '../element.js';
import '../node-pools.js';
import { button, colorSchemeOf, create, errorStrip, styleSheet, styledRoot } from '../shell/dom.js';
import { focusedIn } from '../shell/focus.js';
import { core, engine, messageOf } from '../shell/modules.js';
import { list } from './api.js';
import { kymaUpdate } from './kyma-update.js';
import css from './page.css';
import { KINDS } from './kinds.js';
import { LiveCluster } from './live-cluster.js';
import { resourceList } from './resources.js';

/** @param {(part: 'core' | 'engine') => Promise<ArrayBuffer>} unpack */
export function useModules(unpack) {
  core.source = () => unpack('core');
  engine.source = () => unpack('engine');
}

function workerPools() {
  const section = create('section', { ariaLabel: 'Pools of this cluster' }, 'Reading the nodes…');
  async function refresh() {
    try {
      section.replaceChildren(create('cluster-node-pools', { nodes: await list('/api/v1/nodes') }));
    } catch (error) {
      section.replaceChildren(errorStrip(`The nodes could not be read. ${messageOf(error)}`, refresh));
    }
  }
  return { section, refresh };
}

/** Busola puts a page back within this time. One that is away for longer was left by the user. */
const RECREATION_MS = 1000;

class Page {
  host = create('div', {});
  #root = styledRoot(this.host);
  #live = new LiveCluster();
  #lists = [workerPools(), ...KINDS.map((kind) => resourceList(kind, this.#live))];
  /** @type {Element | null} */
  #focused = null;
  #leftAt = -Infinity;

  constructor() {
    const [pools, ...resources] = this.#lists.map(({ section }) => section);
    this.#root.adoptedStyleSheets = [...this.#root.adoptedStyleSheets, styleSheet(css)];
    const refresh = button('Refresh', () => this.#refresh());
    this.#root.append(
      create('header', {}, create('h1', {}, 'Worker Pools'), refresh),
      create('div', { className: 'page' }, pools, kymaUpdate(this.#live), ...resources),
    );
    const followTheme = () =>
      (this.host.style.colorScheme = colorSchemeOf(document.documentElement.dataset.sapTheme ?? ''));
    new MutationObserver(followTheme).observe(document.documentElement, { attributeFilter: ['data-sap-theme'] });
    followTheme();
    // Focus that moves within a form's own shadow root sends no focusin this far.
    for (const type of ['focusin', 'keyup', 'click', 'input']) {
      this.#root.addEventListener(type, () => (this.#focused = focusedIn(this.#root)));
    }
    this.#root.addEventListener('focusout', () =>
      setTimeout(() => this.host.isConnected && (this.#focused = focusedIn(this.#root))),
    );
  }

  #refresh() {
    this.#lists.forEach(({ refresh }) => refresh());
    this.#live.refresh();
  }

  /** @param {HTMLElement} place */
  moveTo(place) {
    const wasLeft = performance.now() - this.#leftAt > RECREATION_MS;
    const focused = this.#focused;
    this.#leftAt = Infinity;
    place.replaceChildren(this.host);
    if (wasLeft) this.#refresh();
    else if (focused instanceof HTMLElement) focused.focus();
  }

  /** The old place may hear of its removal only after the new one has taken over. */
  leave() {
    if (!this.host.isConnected) this.#leftAt = performance.now();
  }
}

/** @type {Map<string, Page>} */
const pages = new Map();

/** Returns what to call when the place is discarded. @param {HTMLElement} place */
export function showIn(place) {
  const cluster = /\/cluster\/([^/]+)/.exec(location.pathname)?.[1] ?? '';
  const page = pages.get(cluster) ?? new Page();
  pages.set(cluster, page);
  page.moveTo(place);
  return () => page.leave();
}
