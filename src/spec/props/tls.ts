import { Duration } from 'cdk8s';
import { ISecret } from 'cdk8s-plus-27';

/** An issuer of cert-manager. */
export interface NdbIssuerReference {
  /** The issuer's name. */
  readonly name: string;
  /**
   * `Issuer`, `ClusterIssuer`, or the kind of an external issuer.
   * @default 'Issuer'
   */
  readonly kind?: string;
  /**
   * The API group of an external issuer.
   * @default 'cert-manager.io'
   */
  readonly group?: string;
}

/** TLS between the nodes and for SQL clients. Each side takes its certificate from its Secret, or else from the issuer. */
export interface NdbTlsProps {
  /**
   * The issuer that cert-manager gets the certificates from. Any client certificate from its CA opens the whole
   * database, so give the cluster a CA of its own.
   * @default - only the Secrets are used
   */
  readonly issuer?: NdbIssuerReference;
  /**
   * The certificate that the nodes show each other, in the keys `tls.crt`, `tls.key` and `ca.crt`. It needs the common name
   * `NDB Node`, client and server usage, and no subject alternative name. When it changes, the nodes restart one at a time.
   * @default - `NAME-node-tls` from the issuer. With no issuer, the nodes talk in clear
   */
  readonly nodeSecret?: ISecret;
  /**
   * The certificate that SQL clients see, in the keys `tls.crt`, `tls.key` and optionally `ca.crt`. A change needs no restart.
   * @default - `NAME-mysqld-tls` from the issuer. With no issuer, each SQL node signs its own
   */
  readonly sqlSecret?: ISecret;
  /**
   * More names for the SQL certificate from the issuer, such as that of a load balancer.
   * @default - only the names of the cluster's SQL Services
   */
  readonly sqlDnsNames?: string[];
  /**
   * How long the certificates from the issuer last. cert-manager renews them after two thirds of it.
   * @default - cert-manager's 90 days
   */
  readonly duration?: Duration;
  /**
   * Whether nodes and NDB API programs must use TLS. False is a step on the way to switching TLS on or off: the nodes
   * hold their certificate, and table data travels in clear.
   * @default true
   */
  readonly requireBetweenNodes?: boolean;
  /**
   * Whether SQL nodes refuse TCP logins that do not use TLS.
   * @default true
   */
  readonly requireFromClients?: boolean;
}
