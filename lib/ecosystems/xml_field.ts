/** The text of the first element whose name fits the pattern, and that holds no `$` variable. */
export function xmlField(xml: string, pattern: string): string | undefined {
  return xml.match(new RegExp(`<${pattern}>\\s*([^<$]+?)\\s*<`))?.[1];
}
