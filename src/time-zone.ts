/** Whether a name is in the IANA time zone database. Go and glibc look it up as a file name, so letter case matters to them. */
export function isTimeZone(name: string, { ignoreCase }: { readonly ignoreCase: boolean }): boolean {
  try {
    const { timeZoneId } = new Temporal.ZonedDateTime(0n, name);
    return /^[A-Z]/.test(timeZoneId) && (ignoreCase || timeZoneId === name);
  } catch {
    return false;
  }
}
