// What a server that renders pages does: it imports everything, with no DOM.
import { check, init } from 'cluster-forms';
import 'cluster-forms/element';
import 'cluster-forms/luigi';
import 'cluster-forms/node-pools';

await init();
console.log(check({ form: 'kyma', context: { plan: 'aws' }, text: 'name: shop' }).findings[0].path);
