export * from './access/api';
export * from './accounts/api';
export * from './ndb-cluster';
export * from './nodes/ndb-nodes';
export * from './rollout/stateful-set-list';
export * from './spec/props';
