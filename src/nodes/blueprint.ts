import { digest } from '../digest';
import { ConfigIni, renderConfigIni } from '../ndb/config-ini';
import { renderMyCnf } from '../ndb/my-cnf';
import { ClusterSpec } from '../spec/cluster-spec';

/** All that the constructs are built from. */
export interface Blueprint extends ClusterSpec {
  readonly configIni: ConfigIni;
  readonly myCnf: { readonly text: string; readonly stamp: string };
}

export function blueprintOf(spec: ClusterSpec): Blueprint {
  const options = renderMyCnf(spec.mysql.options);
  const stamp = digest(options);
  return {
    ...spec,
    myCnf: { text: `${options}# ${stamp}\n`, stamp },
    configIni: renderConfigIni({
      topology: spec.topology,
      settings: { ndbd: spec.data.settings, mgmd: spec.management.settings, api: spec.apiSettings, tcp: spec.tcpSettings },
      managementPort: spec.management.port,
      dataPort: spec.data.port,
      requireTls: spec.tls?.nodes?.required,
      managementHost: (ordinal) => spec.names.host('mgmd', ordinal),
      dataHost: (group, ordinal) => spec.names.host('ndbmtd', ordinal, group),
    }),
  };
}
