import fc from 'fast-check';

export const SEED = Number(process.env.NDB_PROPERTY_SEED ?? 1186);

const PIECES = [
  ...'ab1nstrb ="\'\\#;[]!{}$%,\t\n\r\b', 'à', '\u00a0', '\u2028', '日', '😀', '\\\\', '\\"', '\n[client]\n', '\n!include x\n', ' # ',
];

/** Any value that my.cnf can carry, rich in what its syntax treats specially. */
export const optionText = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 12 }).filter((text) => !text.includes('{{'));

/** A valid `config` in canonical spelling and order. */
export const optionMap = fc.record(
  {
    binlog_do_db: fc.array(optionText, { minLength: 1, maxLength: 4 }),
    init_connect: optionText,
    skip_log_bin: fc.constant(true as const),
    loose_report_host: optionText,
    report_user: optionText,
  },
  { requiredKeys: [], noNullPrototype: true },
);

// MySQL trims the byte 0xA0 off an unquoted value even inside a character, which is a fault that we do not repeat.
const RAW_PIECES = PIECES.filter((piece) => !/[\nà\u00a0]/.test(piece));

/** What may follow `name=` on a line, well formed or not. */
export const rawValue = fc.string({ unit: fc.constantFrom(...RAW_PIECES), maxLength: 10 });
