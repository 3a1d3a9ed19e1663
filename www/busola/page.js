// The Worker Pools page. One lives for each cluster, while Busola discards the elements around it.
import '../element.js';
import '../node-pools.js';
import { button, colorSchemeOf, create, errorStrip, styleSheet, styledRoot } from '../shell/dom.js';
import { core, engine, messageOf } from '../shell/modules.js';
import { list } from './api.js';
import { kymaUpdate } from './kyma-update.js';
import css from './page.css';
import { KINDS } from './kinds.js';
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

/** The element that has the focus, however deep in shadow roots. @param {DocumentOrShadowRoot} root @returns {Element | null} */
function focusedIn(root) {
  const element = root.activeElement;
  return (element?.shadowRoot && focusedIn(element.shadowRoot)) ?? element;
}

class Page {
  host = create('div', {});
  #root = styledRoot(this.host);
  #lists = [workerPools(), ...KINDS.map(resourceList)];

  constructor() {
    const [pools, ...resources] = this.#lists.map(({ section }) => section);
    this.#root.adoptedStyleSheets = [...this.#root.adoptedStyleSheets, styleSheet(css)];
    const refresh = button('Refresh', () => this.#refresh());
    this.#root.append(
      create('header', {}, create('h1', {}, 'Worker Pools'), refresh),
      create('div', { className: 'page' }, pools, kymaUpdate(), ...resources),
    );
    const followTheme = () =>
      (this.host.style.colorScheme = colorSchemeOf(document.documentElement.dataset.sapTheme ?? ''));
    new MutationObserver(followTheme).observe(document.documentElement, { attributeFilter: ['data-sap-theme'] });
    followTheme();
  }

  #refresh() {
    this.#lists.forEach(({ refresh }) => refresh());
  }

  /** @param {HTMLElement} place */
  moveTo(place) {
    // A page that is nowhere was left by the user. One that Busola merely recreates is still in its old place.
    if (!this.host.isConnected) this.#refresh();
    const focused = focusedIn(this.#root);
    place.replaceChildren(this.host);
    if (focused instanceof HTMLElement) focused.focus();
  }
}

/** @type {Map<string, Page>} */
const pages = new Map();

/** @param {HTMLElement} place */
export function showIn(place) {
  const cluster = /\/cluster\/([^/]+)/.exec(location.pathname)?.[1] ?? '';
  const page = pages.get(cluster) ?? new Page();
  pages.set(cluster, page);
  page.moveTo(place);
}
