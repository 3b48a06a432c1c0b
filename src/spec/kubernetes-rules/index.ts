import type { k8s } from 'cdk8s-plus-27';
import { CONTAINER_RULES } from './containers';
import { NETWORK_RULES } from './network';
import { RuleTable, matching } from './rule';
import { SCHEDULING_RULES } from './scheduling';
import { VOLUME_RULES } from './volumes';

/** What the API server requires of each `k8s.*` struct, beyond the types of its fields. */
export const KUBERNETES_RULES: RuleTable = {
  ...CONTAINER_RULES,
  ...NETWORK_RULES,
  ...SCHEDULING_RULES,
  ...VOLUME_RULES,
  OwnerReference: {
    fields: { apiVersion: matching(/^([^/]*\/)?[^/]+$/, 'Use a version such as apps/v1.') },
    whole: [({ apiVersion, kind }: k8s.OwnerReference) => kind === 'Event' && /^\/?v1$/.test(apiVersion) && 'an Event cannot be an owner.'],
  },
};
