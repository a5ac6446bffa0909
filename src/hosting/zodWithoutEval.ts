// Zod tries `new Function` when the first schema is made. The page's policy forbids it, which Firefox logs as an error.
import { config } from 'zod';

export * from 'zod';

config({ jitless: true });
