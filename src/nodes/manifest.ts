import { ApiObject, ApiObjectProps, GroupVersionKind } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { Construct } from 'constructs';

/** One of the classes `k8s.Kube*`. */
interface Kind<Props> {
  readonly GVK: GroupVersionKind;
  manifest(props: Props): unknown;
}

/** A number or a string where the types want one wrapped. */
export function scalar(value: string | number): k8s.IntOrString & k8s.Quantity {
  return value as never;
}

/**
 * A manifest with the types of `kind.manifest`, which itself is slow. Nothing is converted, so wrapped values must come from
 * `scalar`, and the few keys that those types respell, such as `clusterIP`, in Kubernetes' spelling.
 */
export function manifestOf<Props>(kind: Kind<Props>, props: NoInfer<Props>): ApiObjectProps {
  return { apiVersion: kind.GVK.apiVersion, kind: kind.GVK.kind, ...props };
}

/** Adds a plain `ApiObject`, since the classes `k8s.Kube*` drop parts of a user's `JsonPatch`. */
export function addObject<Props>(scope: Construct, id: string, kind: Kind<Props>, props: NoInfer<Props>): ApiObject {
  return new ApiObject(scope, id, manifestOf(kind, props));
}
