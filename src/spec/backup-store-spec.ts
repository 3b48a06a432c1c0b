import { Checks, show } from './checks';
import { checkImageReference } from './image';
import { NdbBackupStore, NdbBackupStoreOptions, NdbRcloneStoreProps, NdbS3StoreProps } from './props';

const RCLONE_IMAGE = 'docker.io/rclone/rclone:1.76.1';
const OPTIONS = { encryptionSecret: 1, serviceAccount: 1, caSecret: 1, rcloneImage: 1 };
const SECRET = 'Secret.fromSecretName';
const BUCKET = /^[A-Za-z0-9][-\w.]{0,254}$/;
const FOLDER = /^(?!.*(^|\/)\.\.?(\/|$))[-\w.=@+/]*$/;
const ENDPOINT = /^https?:\/\/[-\w.:[\]]+(\/[-\w./]*)?$/;
const REMOTE = /^(\/|:?\w[-\w.+@ ]*(,[^:]*)?:)(?!.*(\{\{|\$[({]))[ -~]*$/;
/** An option with such a name would put a credential in the manifests. */
const CREDENTIAL = /,\s*(\w*(pass|password\d?|secret|key|key_pem|token|credentials|sas_url))\s*=/i;

export interface StoreSpec {
  /** The place, as rclone's argument. */
  readonly remote: string;
  /** The settings of the remote named `store`. */
  readonly settings: Readonly<Record<string, string>>;
  /** Options of rclone itself, or of every remote of a backend. */
  readonly flags: Readonly<Record<string, string>>;
  readonly podLabels?: Readonly<Record<string, string>>;
  readonly keysSecret?: string;
  readonly configSecret?: string;
  readonly encryptionSecret?: string;
  readonly caSecret?: string;
  readonly serviceAccountName?: string;
  readonly image: string;
}

function checkOptions(check: Checks, path: string, props: NdbBackupStoreOptions): Omit<StoreSpec, 'remote' | 'settings' | 'flags'> {
  return {
    encryptionSecret: check.reference(`${path}.encryptionSecret`, props.encryptionSecret, SECRET),
    caSecret: check.reference(`${path}.caSecret`, props.caSecret, SECRET),
    serviceAccountName: check.reference(`${path}.serviceAccount`, props.serviceAccount, 'ServiceAccount.fromServiceAccountName'),
    image: checkImageReference(check, `${path}.rcloneImage`, props.rcloneImage) ?? RCLONE_IMAGE,
  };
}

function getProvider(endpoint: string | undefined): string {
  if (endpoint === undefined) return 'AWS';
  return /^https?:\/\/storage\.([-\w]+\.rep\.)?googleapis\.com([:/]|$)/i.test(endpoint) ? 'GCS' : 'Other';
}

function checkS3(check: Checks, path: string, given: NdbS3StoreProps): StoreSpec {
  const props = check.struct(path, given, { bucket: 1, path: 1, endpoint: 1, region: 1, credentialsSecret: 1, ...OPTIONS });
  const bucket = check.text(`${path}.bucket`, props.bucket ?? '', BUCKET, "Use the bucket's name alone, and put any folder in path.");
  const folder = check.text(`${path}.path`, props.path, FOLDER, 'Use a folder such as prod/orders.');
  const masked = typeof props.endpoint === 'string' ? props.endpoint.replace(/[^/]*@/, '***@') : props.endpoint;
  const endpoint = check.text(`${path}.endpoint`, masked, ENDPOINT, 'Use a URL such as https://s3.example.com, with no credentials.');
  const keysSecret = check.reference(`${path}.credentialsSecret`, props.credentialsSecret, SECRET);
  if (!props.credentialsSecret && !props.serviceAccount) {
    check.problems.error(`${path}.credentialsSecret`, 'the store has no credentials. Give this Secret, or a serviceAccount.');
  }
  return {
    ...checkOptions(check, path, props),
    keysSecret,
    remote: `store:${[bucket, ...folder?.split('/') ?? []].filter(Boolean).join('/')}`,
    settings: {
      type: 's3',
      provider: getProvider(endpoint),
      ...(endpoint && { endpoint }),
      region: check.text(`${path}.region`, props.region, /^[-\w]+$/, 'Use a region such as eu-north-1.') ?? 'us-east-1',
      env_auth: String(keysSecret === undefined),
      // A mistyped name must not make a bucket, and the credentials need no right to.
      no_check_bucket: 'true',
      use_multipart_etag: 'false',
    },
    // In a bucket that encrypts with KMS, an ETag is not an MD5 sum. The server still verifies each upload's Content-MD5.
    flags: { ignore_checksum: 'true' },
  };
}

function checkRclone(check: Checks, path: string, given: NdbRcloneStoreProps): StoreSpec {
  const props = check.struct(path, given, { remote: 1, configSecret: 1, ...OPTIONS });
  const credential = CREDENTIAL.exec(props.remote ?? '')?.[1];
  if (credential) check.problems.error(`${path}.remote`, `it holds ${credential}. Define the remote in configSecret.`);
  const remote = credential ? '' : check.text(`${path}.remote`, props.remote ?? '', REMOTE, 'Use NAME:PATH, or an absolute path.') ?? '';
  if (/^\w/.test(remote) && !props.configSecret) {
    check.problems.error(`${path}.configSecret`, `nothing defines the remote ${show(remote)}. Give a Secret with the key rclone.conf.`);
  }
  return {
    ...checkOptions(check, path, props),
    configSecret: check.reference(`${path}.configSecret`, props.configSecret, SECRET),
    remote,
    settings: {},
    // A Google bucket with uniform access rejects the ACL that rclone would send.
    flags: { gcs_bucket_policy_only: 'true' },
    // Azure's webhook gives a service account's credentials only to pods with this label.
    podLabels: props.serviceAccount ? { 'azure.workload.identity/use': 'true' } : undefined,
  };
}

export function checkStore(check: Checks, path: string, store: NdbBackupStore | undefined): StoreSpec {
  if (store?._kind === 's3') return checkS3(check, path, store._props as NdbS3StoreProps);
  if (store?._kind === 'rclone') return checkRclone(check, path, store._props as NdbRcloneStoreProps);
  check.problems.error(path, `${show(store)} is not a store. Use NdbBackupStore.s3() or NdbBackupStore.rclone().`);
  return { remote: '', settings: {}, flags: {}, image: RCLONE_IMAGE };
}
