import { ApiObject } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { Construct } from 'constructs';
import { digest } from '../digest';
import { Component } from '../labels';
import { Blueprint } from './blueprint';
import { addObject } from './manifest';
import { Belonging, metadataOf } from './objects';

type Texts = Readonly<Record<string, string>>;
type Content = Pick<k8s.KubeConfigMapProps, 'data' | 'binaryData'>;

/** Files for a ConfigMap that is named after them. Clusters with the same files can share one of these. */
export interface FixedFiles {
  readonly content: Content;
  readonly hash: string;
}

function contentOf(texts: Texts): Content {
  // A Helm chart cannot hold `{{` as text.
  const hidden = Object.entries(texts).filter(([, text]) => text.includes('{{'));
  return hidden.length === 0 ? { data: texts } : {
    data: Object.fromEntries(Object.entries(texts).filter(([, text]) => !text.includes('{{'))),
    binaryData: Object.fromEntries(hidden.map(([key, text]) => [key, Buffer.from(text).toString('base64')])),
  };
}

export function fixedFilesOf(texts: Texts): FixedFiles {
  return { content: contentOf(texts), hash: digest(Object.keys(texts).sort().map((key) => [key, texts[key]])) };
}

function addContent(scope: Construct, id: string, metadata: k8s.ObjectMeta, content: Content): ApiObject {
  return addObject(scope, id, k8s.KubeConfigMap, {
    metadata: { ...metadata, annotations: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled', ...metadata.annotations } },
    ...content,
  });
}

/** Adds a ConfigMap of texts that deployment tools must leave as they are. */
export function addConfigMap(scope: Construct, id: string, metadata: k8s.ObjectMeta, texts: Texts): ApiObject {
  return addContent(scope, id, metadata, contentOf(texts));
}

/** Adds a ConfigMap that is named after its content, so that a running pod never sees it change, and returns that name. */
export function addFixedConfigMap(
  scope: Construct, id: string, cluster: Blueprint, { content, hash }: FixedFiles, belonging: Belonging & { component: Component },
): string {
  const name = `${cluster.names.workload(belonging.component)}-${id}-${hash}`;
  addContent(scope, id, metadataOf(cluster, name, belonging), content);
  return name;
}
