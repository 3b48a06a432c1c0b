import { REMOVED_OPTIONS, ownedOptions } from './mysql-option-rules';
import { MYSQL_OPTIONS, MYSQL_TABLE_VERSION } from './mysql-option-table';
import { OptionDefinition, checkTypedValue, parseBoolean } from './mysql-option-values';
import { MysqlOption, canonicalName, optionValue, parseOptionName } from './mysql-options';
import { MysqldEnvironment, checkInPod } from './mysql-pod-rules';
import { TEXT_CHECKS } from './mysql-text-options';
import { closest } from './suggest';

export const OPTION_NAME = /^[a-z][\w-]{0,200}(\.[\w-]{1,200})*$/i;
/** mysqld reads 4,094 bytes at a time, and parses the remainder as another line. */
const MAX_LINE_BYTES = 4000;
/** Control characters that my.cnf has no escape for, and unpaired surrogates. */
const UNWRITABLE = /(?![\b\t\n\r])[\p{Cc}\p{Cs}]/u;

/** `hot.key_buffer_size` configures the key cache `hot`. */
function getDefinition(base: string): OptionDefinition | undefined {
  const name = base.replace(/^\w+\.(?=key_(buffer|cache)_)/, '');
  return Object.hasOwn(MYSQL_OPTIONS, name) ? MYSQL_OPTIONS[name] : undefined;
}

function describeUnknownOption(name: string, base: string): string {
  const removed = REMOVED_OPTIONS.get(base);
  const loose = `loose_${canonicalName(name)}`;
  if (removed) return `stops MySQL 9 from starting. ${removed}, or write ${loose} if your version still has it.`;
  const match = closest(base, Object.keys(MYSQL_OPTIONS));
  const suggestion = match ? ` Did you mean ${match}?` : '';
  return `is not an option of MySQL ${MYSQL_TABLE_VERSION}.${suggestion} For one of a plugin or another version, write ${loose}.`;
}

/** The remedy if mysqld would not read the prefix or the value as it is written. */
function checkValue([name, value]: MysqlOption, definition: OptionDefinition): string | undefined {
  const { base, prefix } = parseOptionName(name);
  const isOnOff = definition.type === 'boolean' || base === 'log_bin' || definition.values?.slice(0, 2).join() === 'OFF,ON';
  if (prefix === 'maximum' && !definition.hasMaximum) return `${base} has no maximum for sessions. Remove the prefix.`;
  if (prefix !== undefined && prefix !== 'maximum') {
    if (!isOnOff || (base === 'log_bin' && optionValue({ [name]: value }, base) === 'ON')) return `Remove the prefix, and set ${base}.`;
    return value === true || value === '0' || parseBoolean(String(value)) ? undefined : `mysqld ignores this value. Set ${base} instead.`;
  }
  if (value === true) {
    const isAllowed = definition.type === 'boolean' || definition.type === 'switch' || (definition.optionalValue && isOnOff);
    return isAllowed || base === 'enforce_gtid_consistency' ? undefined : 'Give it a value.';
  }
  if (base === 'skip_name_resolve' && /^(0|false)$/i.test(String(value))) return 'mysqld reads this value as ON. Use OFF.';
  if (base === 'log_bin' && parseBoolean(String(value)) === false) {
    return 'It turns the binary log on, with this value as its file name. Use skip_log_bin to turn it off.';
  }
  return [value].flat().map((text) => checkTypedValue(definition, text) ?? TEXT_CHECKS.get(base)?.(text)).find(Boolean);
}

function checkText(name: string, text: string): string | undefined {
  if (text.includes('{{')) return 'holds "{{", which Helm would take for a template. Put a space between the braces.';
  if (UNWRITABLE.test(text)) return 'holds a character that my.cnf cannot carry. Remove the character.';
  const bytes = Buffer.byteLength(name + JSON.stringify(text));
  return bytes > MAX_LINE_BYTES ? `takes ${bytes} bytes, and a line of my.cnf holds ${MAX_LINE_BYTES}. Shorten it.` : undefined;
}

export function formatOption([name, value]: MysqlOption): string {
  if (typeof value !== 'string') return name;
  const text = value.length > 200 ? `${value.slice(0, 200)}...` : value;
  return `${name}=${/^[ -~]*$/.test(text) ? text : JSON.stringify(text)}`;
}

/** Why an option cannot go into my.cnf, as a sentence. `path` is that of the SQL nodes' props. */
export function checkOption(option: MysqlOption, path: string, environment: MysqldEnvironment): string | undefined {
  const [name, value] = option;
  if (!OPTION_NAME.test(name)) {
    return `${JSON.stringify(name.slice(0, 200))} is not an option's name. Start with a letter, and use letters, digits, "_", "-" and ".".`;
  }
  const { base, loose } = parseOptionName(name);
  const [shown, definition, texts] = [formatOption(option), getDefinition(base), value === true ? [] : [value].flat()];
  const owned = ownedOptions(path).get(base);
  if (owned) return `${shown} cannot be set: ${owned}`;
  const textError = texts.map((text) => checkText(name, text)).find(Boolean);
  if (textError) return `${shown} ${textError}`;
  if (!definition) return loose ? undefined : `${shown} ${describeUnknownOption(name, base)}`;
  const remedy = checkValue(option, definition);
  if (remedy) return `${shown} is not valid. ${remedy}`;
  const reason = checkInPod(base, optionValue({ [name]: value }, base) ?? '', environment);
  return reason && `${shown} cannot work in this pod: ${reason}.`;
}
