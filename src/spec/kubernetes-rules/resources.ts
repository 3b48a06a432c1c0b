import { parseQuantity } from '../../quantity';
import { isQualifiedName } from '../checks';
import { Rule } from './rule';

type Quantities = Readonly<Record<string, string | number>>;

export interface ResourceError {
  /** Such as `requests.cpu`. */
  readonly path: string;
  readonly message: string;
}

const toNumber = (quantity: string | number): number => parseQuantity(String(quantity))!;

/** The page size of a resource such as `hugepages-2Mi`, or 1 for an extended resource. Undefined for any other name. */
function getUnit(name: string): number | undefined {
  const pageSize = name.startsWith('hugepages-') ? parseQuantity(name.slice('hugepages-'.length)) : undefined;
  if (pageSize && Number.isInteger(pageSize) && isQualifiedName(name)) return pageSize;
  return name.includes('/') && isQualifiedName(`requests.${name}`) && !/^requests\.|kubernetes\.io\//.test(name) ? 1 : undefined;
}

export const resourceName: Rule<string> = (name) => !/^(cpu|memory|ephemeral-storage)$/.test(name) && !getUnit(name)
  && 'Use cpu, memory, ephemeral-storage, hugepages-SIZE or a name such as example.com/gpu.';

/** What the API server would reject in a container's resources, whose names and quantities are valid by themselves. */
export function findResourceErrors(requests: Quantities, limits: Quantities): ResourceError[] {
  return Object.keys({ ...requests, ...limits }).flatMap((name) => {
    const [request, limit, unit] = [requests[name] ?? limits[name], limits[name], getUnit(name)];
    const path = `${name in requests ? 'requests' : 'limits'}.${name}`;
    if (limit !== undefined && toNumber(request) > toNumber(limit)) {
      return { path, message: `${request} is above the limit of ${limit}. Lower it.` };
    }
    if (unit === undefined) return [];
    if (limit === undefined || toNumber(request) !== toNumber(limit)) {
      return { path, message: `${request} needs an equal limit, since ${name} cannot be overcommitted.` };
    }
    return toNumber(limit) % unit === 0 ? [] : { path, message: `${limit} is not valid. Use a multiple of ${unit}.` };
  });
}
