import { ISecret, IServiceAccount } from 'cdk8s-plus-27';

/** What every kind of store takes. */
export interface NdbBackupStoreOptions {
  /**
   * A Secret whose key `password` encrypts each backup before it is written.
   * NDB takes up to 256 printable ASCII characters, other than `! " ' $ % \ ^`.
   * Keep a copy outside Kubernetes, since no backup can be read without it.
   * @default - no encryption
   */
  readonly encryptionSecret?: ISecret;
  /**
   * The service account of the pods that reach the store, for a cloud that gives credentials to service accounts.
   * @default - none
   */
  readonly serviceAccount?: IServiceAccount;
  /**
   * A Secret whose key `ca.crt` holds the authority that signed the store's certificate.
   * @default - the public authorities
   */
  readonly caSecret?: ISecret;
  /**
   * An image with `sh` and a statically linked `rclone`.
   * @default docker.io/rclone/rclone:1.76.1
   */
  readonly rcloneImage?: string;
}

/** A bucket of Amazon S3, or of a server that speaks its protocol. */
export interface NdbS3StoreProps extends NdbBackupStoreOptions {
  /** The bucket, which must exist. */
  readonly bucket: string;
  /**
   * A folder in the bucket, such as `prod/orders`.
   * @default - the top of the bucket
   */
  readonly path?: string;
  /**
   * The server's URL, such as `https://s3.example.com`.
   * @default - Amazon S3
   */
  readonly endpoint?: string;
  /**
   * The bucket's region.
   * @default us-east-1
   */
  readonly region?: string;
  /**
   * A Secret with the keys `AWS_ACCESS_KEY_ID` and `AWS_SECRET_ACCESS_KEY`, and `AWS_SESSION_TOKEN` if one is needed.
   * @default - the credentials of `serviceAccount`
   */
  readonly credentialsSecret?: ISecret;
}

/** Any place that rclone reaches. */
export interface NdbRcloneStoreProps extends NdbBackupStoreOptions {
  /** The place as rclone writes it, such as `gcs:backups/orders`, or the path of a volume that the pods mount. */
  readonly remote: string;
  /**
   * A Secret whose key `rclone.conf` defines the remote.
   * @default - none, for a path or a remote that names its backend, such as `:gcs,env_auth:backups`
   */
  readonly configSecret?: ISecret;
}

/** A place outside the cluster that holds backups. `backup` and `restore` take the same object. */
export class NdbBackupStore {
  /** A bucket of Amazon S3, or of a server that speaks its protocol. */
  public static s3(props: NdbS3StoreProps): NdbBackupStore {
    return new NdbBackupStore('s3', props);
  }

  /** Any place that rclone reaches. */
  public static rclone(props: NdbRcloneStoreProps): NdbBackupStore {
    return new NdbBackupStore('rclone', props);
  }

  /** @internal */
  public readonly _kind: 's3' | 'rclone';
  /** @internal */
  public readonly _props: NdbBackupStoreOptions;

  private constructor(kind: 's3' | 'rclone', props: NdbBackupStoreOptions) {
    this._kind = kind;
    this._props = props;
  }
}
