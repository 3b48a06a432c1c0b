import { Secret } from 'cdk8s-plus-27';
import { envOf, namesOf, workloadsOf } from '../support/manifests';
import { find, synth } from '../support/synth';

const ROOT = 'db-mysqld-root-password';
const AGENT = 'db-agent-password';

const secretsOf = (workload: any): string[] => workload.spec.template.spec.volumes.flatMap((it: any) => it.secret?.secretName ?? []);

describe.each<[{ root?: string; agent?: string; rootHost?: string }, string[], string]>([
  [{}, [ROOT], ROOT],
  [{ rootHost: 'localhost' }, [ROOT, AGENT], AGENT],
  [{ agent: 'other' }, [ROOT], 'other'],
  [{ root: 'mine', rootHost: '10.%' }, [AGENT], AGENT],
  [{ root: 'mine' }, [], 'mine'],
  [{ root: 'mine', agent: 'other', rootHost: '10.%' }, [], 'other'],
])('given %j', ({ root, agent, rootHost }, generated, agentSecret) => {
  const objects = synth((chart) => ({
    mysqlNode: { rootHost, rootPasswordSecret: root ? Secret.fromSecretName(chart, 'root', root) : undefined },
    agent: { passwordSecret: agent ? Secret.fromSecretName(chart, 'agent', agent) : undefined },
  }));
  const withToken = namesOf(workloadsOf(objects).filter(({ spec }) => spec.template.spec.automountServiceAccountToken !== false));
  const access = objects.map((object) => object.kind).filter((kind) => /Role|ServiceAccount/.test(kind));

  if (generated.length === 0) {
    test('there is no RBAC and no API token', () => {
      expect([...access, ...withToken]).toEqual([]);
    });
  } else {
    test(`one pod has a token, good for ${generated.join(' and ')} alone`, () => {
      const pod = find(objects, 'Deployment', 'db-secrets').spec.template.spec;
      expect(withToken).toEqual(['db-secrets']);
      expect(access).toEqual(['ServiceAccount', 'Role', 'RoleBinding']);
      expect(find(objects, 'Role', 'db-secrets').rules).toMatchObject([{ resources: ['secrets'], resourceNames: [...generated].sort() }]);
      expect(find(objects, 'RoleBinding', 'db-secrets').subjects).toEqual([{ kind: 'ServiceAccount', name: pod.serviceAccountName }]);
      expect(envOf(pod).NDB_SECRETS.split(' ')).toEqual([...generated].sort());
    });
  }

  test(`the agent sees ${agentSecret} alone, and management and data nodes see no password`, () => {
    expect(Object.fromEntries(workloadsOf(objects).filter((it) => secretsOf(it).length > 0).map((it) => [it.metadata.name, secretsOf(it)])))
      .toEqual({ 'db-agent': [agentSecret], 'db-mysqld': [root ?? ROOT, agentSecret] });
  });
});
