export * from './ledger';
export * from './measuring';
export * from './planning';
export * from './review';
export * from './run';
export * from './setup';
