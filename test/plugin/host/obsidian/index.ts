// A stand-in for the `obsidian` module: the documented API that Reins uses, drawn with the app's class names.
import './dom';

export * from './controls';
export * from './markdown';
export * from './plugin';
export * from './settings';
export * from './suggest';
export * from './vault';
export * from './workspace';
