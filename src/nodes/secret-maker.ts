import { ApiObject, Lazy } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { Construct } from 'constructs';
import { Blueprint } from './blueprint';
import { addLoop } from './deployment';
import { addObject, manifestOf } from './manifest';
import { metadataOf } from './objects';

/** The one pod with an API token. It can make and read the Secrets that the user left out, and nothing else. */
export class SecretMaker extends Construct {
  public readonly secrets = new Set<string>();

  public constructor(scope: Construct, id: string, cluster: Blueprint) {
    super(scope, id);
    const name = cluster.names.workload('secrets');
    const metadata = metadataOf(cluster, name, { component: 'secrets' });
    const secrets = (): string[] => [...this.secrets].sort();
    const resourceNames = Lazy.any({ produce: secrets });
    addObject(this, 'account', k8s.KubeServiceAccount, { metadata, automountServiceAccountToken: false });
    new ApiObject(this, 'role', {
      ...manifestOf(k8s.KubeRole, { metadata }),
      rules: [{ apiGroups: [''], resources: ['secrets'], resourceNames, verbs: ['get', 'create', 'patch'] }],
    });
    addObject(this, 'binding', k8s.KubeRoleBinding, {
      metadata,
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name },
      subjects: [{ kind: 'ServiceAccount', name, namespace: cluster.namespace }],
    });
    addLoop(this, cluster, { component: 'secrets', env: {}, apiAccount: name }, () => ({ env: { SECRETS: secrets().join(' ') } }));
  }
}
