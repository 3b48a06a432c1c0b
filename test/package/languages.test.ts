import { readFileSync, rmSync } from 'fs';
import { join } from 'path';
import { parseAllDocuments } from 'yaml';
import { scratch } from '../support/scratch';
import { find, podOf } from '../support/synth';
import { Language, Project, install } from './projects';

const { folder } = scratch();
const projects: Partial<Record<Language, Project>> = {};
const projectOf = (language: Language) => (projects[language] ??= install(language, folder));

function synthesize({ shell }: Project, command: [string, ...string[]]): string {
  rmSync(shell.path('dist'), { recursive: true, force: true });
  shell.run(...command);
  return readFileSync(shell.path('dist', 'shop.k8s.yaml'), 'utf8');
}

/** Runs the example with two mistakes in it. */
function withMistakes(project: Project) {
  const undo = project.shell.edit(project.source, (text) => (
    text.replace('DataMemory', 'DataMemroy').replace(/(node_?count\D+)4/i, (_, start) => `${start}3`)
  ));
  try {
    return project.shell.attempt(...project.compile());
  } finally {
    undo();
  }
}

let expected: string;
beforeAll(() => {
  const project = projectOf('typescript');
  expected = synthesize(project, project.compile());
});

test('the example\'s props and its patch reach the manifests', () => {
  const objects = parseAllDocuments(expected).map((document) => document.toJS());
  expect(find(objects, 'ConfigMap', 'orders-config').data['config.ini']).toMatch(/^ODirect=(1|true)$/m);
  expect(podOf(objects, 'orders-ndbmtd-1')).toMatchObject({ runtimeClassName: 'kata', tolerations: [{ tolerationSeconds: 600 }] });
});

test.each<Language>(['python', 'java', 'go'])('%s writes the bytes that TypeScript writes', (language) => {
  const project = projectOf(language);
  expect(synthesize(project, project.compile())).toBe(expected);
});

test('Python\'s dicts do for structs', () => {
  expect(synthesize(projectOf('python'), ['.venv/bin/python', join(__dirname, 'with-dicts.py')])).toBe(expected);
});

describe('a Python dict inside a list', () => {
  const synthesizeProps = (props: object) => (
    projectOf('python').shell.attempt('.venv/bin/python', join(__dirname, 'dicts-in-lists.py'), JSON.stringify(props))
  );

  test('keeps every key at any depth, in snake case or camel case', () => {
    const preference = { match_expressions: [{ key: 'disk', operator: 'Exists' }] };
    const pod = {
      volumes: [{ name: 'a', persistent_volume_claim: { claim_name: 'a' } }, { name: 'b', persistentVolumeClaim: { claimName: 'b' } }],
      tolerations: [{ key: 'a', effect: 'NoExecute', toleration_seconds: 5 }],
      affinity: { node_affinity: { preferred_during_scheduling_ignored_during_execution: [{ weight: 1, preference }] } },
    };
    const allowFrom = [{ namespaceSelector: { match_labels: { team: 'a' } } }];
    const { stdout, stderr } = synthesizeProps({ mysql_node: { pod }, network_policy: { allow_from: allowFrom } });
    expect(stderr).toBe('');
    const objects = JSON.parse(stdout);
    const { volumes, tolerations, affinity } = podOf(objects, 'db-mysqld');
    expect(volumes.slice(-2)).toEqual(['a', 'b'].map((name) => ({ name, persistentVolumeClaim: { claimName: name } })));
    expect(tolerations[0].tolerationSeconds).toBe(5);
    expect(affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].preference.matchExpressions).toHaveLength(1);
    expect(find(objects, 'NetworkPolicy', 'db-ndb').spec.ingress[1].from).toEqual([{ namespaceSelector: { matchLabels: { team: 'a' } } }]);
  });

  test('is an error if it has an unknown key', () => {
    expect(synthesizeProps({ data_node: { pod: { tolerations: [{ key: 'a', efect: 'NoExecute' }] } } }))
      .toMatchObject({ status: 1, stderr: expect.stringMatching(/TypeError.*'efect'/) });
  });
});

test('the Python package brings the program', () => {
  const { shell } = projectOf('python');
  const plan = shell.run('.venv/bin/cdk8s-ndb', 'plan', 'dist', '--from', '../typescript/dist', '--json');
  expect(JSON.parse(plan).clusters).toMatchObject([{ name: 'orders', restarts: [] }]);
  expect(shell.attempt('.venv/bin/cdk8s-ndb', 'plan').status).toBe(2);
});

test.each<Language>(['typescript', 'python', 'java', 'go'])('%s gets the one error that names every mistake', (language) => {
  const { status, stderr } = withMistakes(projectOf(language));
  expect(status).not.toBe(0);
  // Go indents the text of a panic.
  expect(stderr.replaceAll('\t', '')).toContain([
    'Invalid NdbCluster "shop/db":',
    '  dataNode.nodeCount: 3 is not a multiple of redundancyLevel (2). Use 2 or 4.',
    '  dataNode.config.DataMemroy: NDB has no such parameter. Did you mean DataMemory?',
  ].join('\n'));
});
