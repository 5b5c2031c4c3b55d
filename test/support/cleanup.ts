import { endWhatTestStarted, removeScratchFolders } from './scratch';

afterEach(endWhatTestStarted);
afterAll(removeScratchFolders);
