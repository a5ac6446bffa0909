import { createServer } from 'node:http';
import sirv from 'sirv';
import { SITE } from './site.ts';

const { hostname, port } = new URL(SITE.url);
createServer(sirv(SITE.folder, { dev: true })).listen(Number(port), hostname);
