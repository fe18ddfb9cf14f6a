// Mom's syntax. One token decides every choice, and a test holds that. So the grammar has no
// ambiguity, parsing is linear, and ANTLR never runs its prediction, which is slow on a cold JVM.
parser grammar Mom;

options { tokenVocab = MomLexer; }

program: line* EOF;

block: BLOCK_OPEN line* '}';

line: statement END;

statement
  : kind=(LET | VAR | PARAM) NAME '=' expression                         # binding
  | kind=(FN | PROBLEM | TUNING | NOISE | METHOD) NAME
    ('(' parameters ')')? ('=' expression | block)                       # definition
  | IMPORT string                                                        # load
  | PRINT expression                                                     # print
  | ASSERT condition=expression (',' message=expression)?                # assert
  | FOR NAME IN expression block                                         # for
  | WHILE expression block                                               # while
  // The left of an assignment is a name, `x[k+1]` or `f(x)`. Only the last takes a block.
  | left=expression (sign=('=' | UPDATE) right=expression | block)?      # plain
  ;

parameters: (parameter (',' parameter)*)?;

parameter: NAME ('=' expression)?;

// From loose to tight: or, and, not, comparisons, + -, * / % @, a sign, ^. Only ^ groups to the
// right, and comparisons do not chain. Operators.java does the grouping.
expression
  : lambda
  | operand ((OR | AND | COMPARISON | '+' | '-' | '*' | '/' | '%' | '@' | '^') operand)*
  ;

lambda: (LAMBDA_NAME | LAMBDA_OPEN parameters ')') '->' expression;

operand: (NOT | '+' | '-')* atom suffix*;

atom
  : (NUMBER | NAME | TRUE | FALSE | NONE)                                # word
  | string                                                               # text
  | '(' expression ')'                                                   # group
  | '[' (expression ((',' expression)+ | forClause (forClause | ifClause)*)?)? ']'  # list
  | '{' (entry (',' entry)*)? '}'                                        # record
  | IF branch (ELSE_IF branch)* (ELSE block)?                            # if
  | DESIGN method=expression ON problem=expression (UNDER noise=expression)?
    BLOCK_OPEN (goal END)* '}'                                           # design
  ;

suffix
  : '(' (argument (',' argument)*)? ')'                                  # call
  | '[' subscript (',' subscript)* ']'                                   # index
  | '.' NAME                                                             # field
  ;

argument: (LABEL ':')? expression;

subscript: expression slice? | slice;

slice: ':' to=expression? (':' step=expression?)?;

entry: (LABEL | string) ':' expression;

forClause: FOR NAME IN expression;

ifClause: IF expression;

branch: expression block;

goal
  : (MINIMIZE | MAXIMIZE) expression
  | SUBJECT TO expression
  | VARY NAME FROM expression TO expression
  ;

string: QUOTE (TEXT | ESCAPE | hole)* STRING_CLOSE;

hole: HOLE_OPEN expression (':' FORMAT?)? '}';
