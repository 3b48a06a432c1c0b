import fc from 'fast-check';
import { synth } from '../support/synth';
import { asList } from './kubectl';
import { clusterProps } from './prop-arbitraries';
import { note, withCluster } from './scenario';

const SEED = Number(process.env.NDB_PROPERTY_SEED ?? 1186);
const SAMPLE_COUNT = 3000 * Number(process.env.NDB_PROPERTY_RUNS ?? 1);
const BATCH_SIZE = 200;

/** The manifests, or undefined if synthesis rejects the props. Any other exception fails the test. */
function trySynthesis(props: object) {
  try {
    return synth(props);
  } catch (error) {
    if (!(error as Error).message.includes('Invalid NdbCluster')) throw error;
    return undefined;
  }
}

/** A workload and the pod that its controller would create, since the API server validates a pod more strictly than a template. */
function withPod(object: any): any[] {
  const { template, volumeClaimTemplates = [] } = (object.spec?.jobTemplate ?? object).spec ?? {};
  if (!template) return [object];
  const volumes = [...template.spec.volumes, ...volumeClaimTemplates.map(() => ({ name: 'data', persistentVolumeClaim: { claimName: 'data' } }))];
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: template.metadata, spec: { ...template.spec, serviceAccountName: undefined, volumes } };
  return [object, pod, ...volumeClaimTemplates];
}

test('the API server accepts whatever synthesis accepts', withCluster('dry-run', async ({ namespace }) => {
  jest.spyOn(console, 'warn').mockImplementation();
  const samples = await fc.sample(clusterProps, { seed: SEED, numRuns: SAMPLE_COUNT });
  // Objects that equal one of an earlier sample need no second request.
  const seen = new Set<string>();
  const isNew = (object: any) => seen.size < seen.add(JSON.stringify(object)).size;
  const accepted = samples.flatMap((props, index) => {
    const objects = trySynthesis(props)?.filter(isNew).filter((object, position, all) => all.findIndex(({ kind }) => kind === object.kind) === position);
    return objects ? [objects.flatMap(withPod).map((object) => ({ ...object, metadata: { ...object.metadata, name: `sample-${index}` } }))] : [];
  });
  const objects = accepted.flat();
  note(`seed ${SEED}: synthesis accepted ${accepted.length} of ${samples.length} samples, which gave ${objects.length} objects`);
  expect(accepted.length).toBeGreaterThan(samples.length / 5);
  expect(accepted.length).toBeLessThan(samples.length * 4 / 5);

  const rejections: string[] = [];
  for (let start = 0; start < objects.length; start += BATCH_SIZE) {
    await namespace.kubectl(['create', '--dry-run=server', '--validate=strict', '-f', '-'], asList(objects.slice(start, start + BATCH_SIZE)))
      .catch((error) => rejections.push(...error.message.split('\n').filter((line: string) => line && !/(^|: )Warning: /.test(line))));
  }
  expect(rejections.map((line) => `${line} ${JSON.stringify(samples[Number(/sample-(\d+)/.exec(line)?.[1])])}`)).toEqual([]);
}, 'privileged'));
