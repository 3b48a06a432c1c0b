import { Settings, checkParameters } from '../ndb/parameters';
import { GIB } from '../ndb/settings';
import { MANAGEMENT_NODE_MEMORY } from '../ndb/sizing';
import { PodSpec, checkPod } from './pod-spec';
import { NdbManagementNodeProps, NdbServiceProps } from './props';
import { withRequests } from './resources';
import { RoleContext } from './role-context';
import { checkService } from './service-spec';
import { StorageSpec, checkStorage } from './storage-spec';

export interface ManagementNodeSpec {
  readonly settings: Settings;
  readonly port: number;
  readonly service: NdbServiceProps;
  readonly storage: StorageSpec;
  readonly pod: PodSpec;
}

export function checkManagementNode(context: RoleContext, given: NdbManagementNodeProps | undefined, data: StorageSpec):
ManagementNodeSpec {
  const { check, version } = context;
  const props = check.struct('managementNode', given, { config: 1, port: 1, service: 1, storage: 1, pod: 1 });
  const pod = checkPod(check, 'managementNode.pod', props.pod);
  return {
    settings: checkParameters('mgmd', props.config, 'managementNode.config', version, check.problems),
    port: check.integer('managementNode.port', props.port, 1024, 65533) ?? 1186,
    service: checkService(check, 'managementNode.service', props.service),
    storage: checkStorage(check, 'managementNode.storage', props.storage, { ...data, bytes: GIB }),
    pod: withRequests(pod, 'managementNode.pod', { memory: MANAGEMENT_NODE_MEMORY, cpu: '50m' }, check.problems),
  };
}
