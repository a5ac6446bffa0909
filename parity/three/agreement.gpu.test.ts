import { testAgreement } from '../testing/suite.ts';
import { engine } from './engine.ts';

await testAgreement(engine);
