// Mom's tokens. Scanner.java switches the modes, as it knows which brackets are open.
lexer grammar MomLexer;

// The kinds that Scanner.java gives to a token by its neighbours.
tokens {
  END,          // a `;` or line end that ends a statement; also implied before a block's `}`
  BLOCK_OPEN,   // a `{` after a header
  LAMBDA_OPEN,  // the `(` of `(a, b) ->`
  LAMBDA_NAME,  // the `x` of `x ->`
  LABEL,        // any word, reserved or not, before the `:` of an argument or field
  ELSE_IF,
  // Words that are names everywhere but in their own construct.
  PARAM, PROBLEM, TUNING, NOISE, METHOD,
  DESIGN, ON, UNDER, MINIMIZE, MAXIMIZE, SUBJECT, VARY, FROM, TO
}

// The words stay together, from LET to NAME.
LET: 'let';
VAR: 'var';
FN: 'fn';
IMPORT: 'import';
PRINT: 'print';
ASSERT: 'assert';
WHILE: 'while';
FOR: 'for';
IN: 'in';
IF: 'if';
ELSE: 'else';
TRUE: 'true';
FALSE: 'false';
NONE: 'none';
AND: 'and';
OR: 'or';
NOT: 'not';
// Wider than the letters, whose table takes long to load. Scanner.java checks what is not ASCII.
NAME: [a-zA-Z_\u00A1-\u1FFF\u2070-\u218F\u2C00-\u2FFF\u3001-\uFFFF]
      [a-zA-Z_\u00A1-\u1FFF\u2070-\u218F\u2C00-\u2FFF\u3001-\uFFFF0-9]*;

NUMBER: (DIGITS ('.' DIGITS?)? | '.' DIGITS) ([eE] [+-]? DIGITS)?;
fragment DIGITS: [0-9] ('_'? [0-9])*;

// The signs after which a statement goes on stay together, from PLUS to COMMA.
PLUS: '+';
MINUS: '-';
STAR: '*';
SLASH: '/';
PERCENT: '%';
AT: '@';
CARET: '^';
COMPARISON: [=!<>] '=' | [<>];
ASSIGN: '=';
UPDATE: [-+*/%@^] '=';
ARROW: '->';
DOT: '.';
COMMA: ',';

COLON: ':';
SEMICOLON: ';';
PAREN_OPEN: '(';
PAREN_CLOSE: ')';
BRACKET_OPEN: '[';
BRACKET_CLOSE: ']';
BRACE_OPEN: '{';
BRACE_CLOSE: '}';
QUOTE: '"';

NEWLINE: '\r' '\n'? | '\n';
COMMENT: '#' ~[\r\n]*;
SPACE: [ \t\f\u00A0\u2000-\u200A\u202F\u3000]+ -> skip;

// Other languages' operators are taken whole, so that the error can give Mom's spelling.
UNKNOWN: '**' | '++' | '&&' | '||' | '//' | '/*' | '=>' | '~=' | [=!] '==' | '.' [*/^] | .;

mode IN_STRING;
TEXT: ~["{\\\r\n]+;
ESCAPE: '\\' ('u' HEX HEX HEX HEX | ~[\r\n])?;
fragment HEX: [0-9a-fA-F];
HOLE_OPEN: [{];
STRING_CLOSE: ["];
STRING_NEWLINE: ('\r' '\n'? | '\n') -> type(NEWLINE);

// After the `:` of "{value:format}".
mode IN_FORMAT;
FORMAT: ~["{}\r\n]+;
FORMAT_CLOSE: [}] -> type(BRACE_CLOSE);
FORMAT_NEWLINE: ('\r' '\n'? | '\n') -> type(NEWLINE);
FORMAT_UNKNOWN: . -> type(UNKNOWN);
