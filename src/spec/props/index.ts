export * from './agent';
export * from './cluster';
export * from './data-node';
export * from './management-node';
export * from './mysql-node';
export * from './pod';
export * from './service';
export * from './storage';
