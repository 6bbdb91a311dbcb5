"""The language server. It only translates: the reader, the rules and the formatter are the commands' own."""
