import { removeScratchFolders } from './scratch';

afterAll(removeScratchFolders);
