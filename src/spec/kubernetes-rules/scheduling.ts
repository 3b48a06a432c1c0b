import type { k8s } from 'cdk8s-plus-27';
import { Rule, RuleTable, between, dnsLabel, each, labelKey, labelValue, labels, nonEmpty, objectName, oneOf } from './rule';

const OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

const operandCount: Rule<k8s.NodeSelectorRequirement> = ({ operator, values = [] }) => {
  if (operator.endsWith('In')) return values.length === 0 && `the operator ${operator} needs values.`;
  if (operator.includes('Exist')) return values.length > 0 && `the operator ${operator} takes no values.`;
  return !/^\d+$/.test(values.join()) && `the operator ${operator} needs one whole number in values.`;
};

const nodeNameRequirement: Rule<k8s.NodeSelectorRequirement> = ({ key, operator, values = [] }) => (
  (key !== 'metadata.name' || !operator.endsWith('In') || values.length !== 1) && 'Use the key metadata.name, In or NotIn, and one value.'
) || objectName(values[0]);

function getSelectorKeys({ matchLabels = {}, matchExpressions = [] }: k8s.LabelSelector): string[] {
  return [...Object.keys(matchLabels), ...matchExpressions.map(({ key }) => key)];
}

export const SCHEDULING_RULES: RuleTable = {
  LabelSelector: { fields: { matchLabels: labels } },
  LabelSelectorRequirement: { fields: { key: labelKey, operator: oneOf(...OPERATORS), values: each(labelValue) }, whole: [operandCount] },
  NodeSelector: { fields: { nodeSelectorTerms: nonEmpty } },
  NodeSelectorRequirement: {
    fields: { key: labelKey, operator: oneOf(...OPERATORS, 'Gt', 'Lt'), values: each(labelValue) },
    whole: [operandCount],
  },
  NodeSelectorTerm: { fields: { matchFields: each(nodeNameRequirement) } },
  PodAffinityTerm: { fields: { topologyKey: labelKey, namespaces: each(dnsLabel) } },
  PreferredSchedulingTerm: { fields: { weight: between(1, 100) } },
  WeightedPodAffinityTerm: { fields: { weight: between(1, 100) } },
  Toleration: {
    fields: {
      key: (key: string) => key !== '' && labelKey(key),
      operator: oneOf('', 'Equal', 'Exists'),
      value: labelValue,
      effect: oneOf('', 'NoSchedule', 'PreferNoSchedule', 'NoExecute'),
    },
    whole: [
      ({ key, operator }: k8s.Toleration) => !key && operator !== 'Exists' && 'it needs a key, or the operator Exists to match all taints.',
      ({ value, operator }: k8s.Toleration) => !!value && operator === 'Exists' && 'the operator Exists takes no value.',
      (it: k8s.Toleration) => it.tolerationSeconds !== undefined && it.effect !== 'NoExecute' && 'tolerationSeconds needs NoExecute.',
    ],
  },
  TopologySpreadConstraint: {
    fields: {
      maxSkew: between(1),
      minDomains: between(1),
      topologyKey: labelKey,
      whenUnsatisfiable: oneOf('DoNotSchedule', 'ScheduleAnyway'),
      nodeAffinityPolicy: oneOf('Honor', 'Ignore'),
      nodeTaintsPolicy: oneOf('Honor', 'Ignore'),
      matchLabelKeys: each((key: string) => labelKey(key) || (key.startsWith('cdk8s-ndb/') && "Leave out the cluster's own labels.")),
    },
    whole: [
      (it: k8s.TopologySpreadConstraint) => !!it.minDomains && it.whenUnsatisfiable !== 'DoNotSchedule'
        && 'minDomains needs DoNotSchedule.',
      ({ labelSelector = {}, matchLabelKeys = [] }: k8s.TopologySpreadConstraint) => (
        matchLabelKeys.some((key, index) => [...getSelectorKeys(labelSelector), ...matchLabelKeys.slice(0, index)].includes(key))
        && 'a key of matchLabelKeys is repeated there or in labelSelector. Give it once.'
      ),
    ],
  },
};
