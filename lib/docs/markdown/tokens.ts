import { getDefaults, Lexer, type MarkedToken, type Token, Tokenizer, type TokensList } from "marked";

/**
 * marked gives no positions, and rewrites the tabs and line ends of what lists and quotes hold. So it is asked only for
 * the next token's kind and extent, and the reader goes down a level with the source's own lines.
 */
class ShallowLexer extends Lexer {
  override blockTokens(_text: string, tokens: Token[] = []): TokensList {
    return tokens as TokensList;
  }

  override inline(): Token[] {
    return [];
  }
}

const tokenizer = new Tokenizer();
new ShallowLexer({ ...getDefaults(), tokenizer });

/** A list or quote at the start of `text`. */
export function containerAt(text: string): MarkedToken | undefined {
  return tokenizer.hr(text) ?? tokenizer.blockquote(text) ?? tokenizer.list(text);
}

/** What starts `text`, which ends before the next blank line or fence. */
export function leafAt(text: string): MarkedToken | undefined {
  return tokenizer.heading(text) ?? tokenizer.html(text) ?? tokenizer.def(text) ?? tokenizer.table(text) ??
    tokenizer.lheading(text) ?? tokenizer.paragraph(text);
}
