import { BlockList, isIP } from 'net';
import type { k8s } from 'cdk8s-plus-27';
import { Rule, RuleTable, each } from './rule';

interface Cidr {
  readonly address: string;
  readonly prefix: number;
  readonly family: 'ipv4' | 'ipv6';
}

function parseCidr(text: string): Cidr | undefined {
  const [, address = '', prefix] = /^([\d.]+|[\da-f:]+)\/(0|[1-9]\d*)$/i.exec(text) ?? [];
  const version = isIP(address);
  if (version === 0 || Number(prefix) > (version === 4 ? 32 : 128) || /^[0:]*:ffff:[^:]+:[^:]+$/i.test(address)) return undefined;
  return { address, prefix: Number(prefix), family: version === 4 ? 'ipv4' : 'ipv6' };
}

function isStrictSubnet(inner: Cidr, outer: Cidr): boolean {
  const list = new BlockList();
  list.addSubnet(outer.address, outer.prefix, outer.family);
  return inner.family === outer.family && inner.prefix > outer.prefix && list.check(inner.address, inner.family);
}

export const cidr: Rule<string> = (text) => !parseCidr(text) && 'Use a range such as 10.0.0.0/8.';

/** A selector with no fields is also what remains of one whose keys were lost on the way from another language. */
const explicitSelector: Rule<k8s.LabelSelector> = (selector) => (
  Object.keys(selector).length === 0 && 'It would admit all. Give matchLabels or matchExpressions, or { matchLabels: {} } to mean all.'
);

export const NETWORK_RULES: RuleTable = {
  IpBlock: {
    fields: { cidr, except: each(cidr) },
    whole: [(block: k8s.IpBlock) => block.except?.some((range) => !isStrictSubnet(parseCidr(range)!, parseCidr(block.cidr)!))
      && `each range of except must be a smaller part of ${block.cidr}.`],
  },
  NetworkPolicyPeer: {
    fields: { namespaceSelector: explicitSelector, podSelector: explicitSelector },
    whole: [
      (peer: k8s.NetworkPolicyPeer) => Object.keys(peer).length === 0 && 'it needs podSelector, namespaceSelector or ipBlock.',
      (peer: k8s.NetworkPolicyPeer) => peer.ipBlock && Object.keys(peer).length > 1 && 'ipBlock excludes selectors. Use two peers.',
    ],
  },
};
