import { Component, Role } from './labels';

/** Leaves room for `-ndbmtd-71`: a StatefulSet whose name has more than 52 characters never gets a pod. */
export const MAX_NAME_LENGTH = 40;

/** The names of a cluster's objects. They are permanent, and scripts/cluster.sh builds the same host names. */
export class Names {
  public constructor(public readonly cluster: string, private readonly podDns: boolean = false) {}

  public get config(): string {
    return `${this.cluster}-config`;
  }

  public get rootPasswordSecret(): string {
    return `${this.cluster}-mysqld-root-password`;
  }

  public get agentPasswordSecret(): string {
    return `${this.cluster}-agent-password`;
  }

  /** The ConfigMap of declared databases, accounts and node scripts. */
  public get sql(): string {
    return `${this.cluster}-sql`;
  }

  public get adminService(): string {
    return `${this.cluster}-mysqld-admin`;
  }

  public userSecret(user: string): string {
    return `${this.cluster}-user-${user.toLowerCase().replace(/[^a-z0-9]+/g, '-')}`;
  }

  /** A StatefulSet or Deployment, and the client Service of its role. */
  public workload(component: Component, group?: number): string {
    return `${this.cluster}-${component}${group === undefined ? '' : `-${group}`}`;
  }

  public governingService(role: Role): string {
    return `${this.workload(role)}-headless`;
  }

  public pod(role: Role, ordinal: number, group?: number): string {
    return `${this.workload(role, group)}-${ordinal}`;
  }

  /** The name under which the other pods of the namespace reach a pod. */
  public host(role: Role, ordinal: number, group?: number): string {
    return this.pod(role, ordinal, group) + (this.podDns ? `.${this.governingService(role)}` : '');
  }
}

/** A valid name from a construct's path. The end of the path tells clusters apart best, and the address makes it unique. */
export function defaultName(path: string, address: string): string {
  const slug = path.toLowerCase().replace(/[^a-z0-9]+/g, '-').slice(-(MAX_NAME_LENGTH - 9)).replace(/^[^a-z]+|-$/g, '');
  return `${slug || 'ndb'}-${address.slice(0, 8)}`;
}
