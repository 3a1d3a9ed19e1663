import { define } from './shell/dom.js';
import { ClusterForm } from './shell/form-element.js';

define('cluster-form', ClusterForm);

export { ClusterForm };
