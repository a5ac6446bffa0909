import { serveSite } from '../../cli/commands/serve.ts';
import { SITE } from './site.ts';

await serveSite(SITE.folder, Number(new URL(SITE.url).port));
