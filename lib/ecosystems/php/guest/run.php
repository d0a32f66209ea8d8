<?php
// Runs one PHP snippet after its prelude, and reports on it as lib/judge/snippets/report.ts describes.
namespace Kibble;

define('Kibble\REQUEST', json_decode(file_get_contents($argv[1]), true));

// What a page may have cut its code out of.
const WHOLES = [
  'a class' => "class It {\n%s\n}", 'an interface' => "interface It {\n%s;\n}", 'an array' => "[\n%s\n];",
  'a call' => "it(\n%s\n);", 'a chain of calls' => "\$it\n%s;", 'a switch' => "switch (1) {\n%s\n}", 'a block' => "%s\n}",
];
const IMPORT = '/^use \\\\?(?:\w+\\\\)*(?:\w+ as )?(\w+);/m';

// Composer's loader where the package is installed, and else the checkout's own classes by the paths that composer.json gives.
function load_project(string $project, string $checkout): void {
  if (is_file("$project/vendor/autoload.php")) {
    require "$project/vendor/autoload.php";
    return;
  }
  $autoload = json_decode(@file_get_contents("$checkout/composer.json"), true)['autoload'] ?? [];
  spl_autoload_register(function ($class) use ($autoload, $checkout) {
    foreach (['psr-4', 'psr-0'] as $rule) foreach ($autoload[$rule] ?? [] as $prefix => $folders) foreach ((array) $folders as $folder) {
      $file = "$checkout/$folder/" . strtr(substr($class, $rule == 'psr-4' ? strlen($prefix) : 0), '\\', '/') . '.php';
      if (str_starts_with($class, $prefix) && is_file($file)) require_once $file;
    }
  });
  foreach ($autoload['files'] ?? [] as $file) @include_once "$checkout/$file";
}

// The opening tag, the loader and strict_types cannot stand in code that is evaluated. Every line keeps its number.
function plain(string $code): string {
  return preg_replace('/^\h*<\?php|^\h*(require|include)(_once)?\b.*autoload\.php.*|^declare\(strict_types.*/m', '', $code);
}

// Each `use` line, by the name that it gives.
function imports(string $code): array {
  preg_match_all(IMPORT, $code, $found);
  return array_combine($found[1], $found[0]);
}

// A `use` line holds only for the code that is evaluated with it, so those of earlier snippets go on the first line.
function with_imports(string $code): string {
  $earlier = array_diff_key(imports(implode("\n", REQUEST['prelude'])), imports($code));
  return (preg_match('/^namespace /m', $code) ? '' : implode(' ', $earlier)) . plain($code);
}

function parses(string $code): bool {
  try {
    return (bool) token_get_all("<?php $code", TOKEN_PARSE);
  } catch (\CompileError) {
    return false;
  }
}

function part_of(int $line): ?string {
  $lines = explode("\n", preg_replace('/^(use|namespace) .*;/m', '', plain(REQUEST['code'])));
  for ($first = $line - 1; trim($lines[$first - 1] ?? '') !== ''; $first--);
  for ($end = $line; trim($lines[$end] ?? '') !== ''; $end++);
  foreach ([$lines, array_slice($lines, $first, $end - $first)] as $part) foreach (WHOLES as $name => $whole) {
    if (!parses(implode("\n", $part)) && parses(sprintf($whole, implode("\n", $part)))) return $name;
  }
  return null;
}

function describe(\Throwable $error): array {
  $own = fn ($name) => in_array(explode('\\', $name)[0], REQUEST['ownModules']) && str_contains($name, '\\');
  $isSnippet = fn ($frame) => str_contains($frame['file'] ?? '', "eval()'d code");
  $frames = [['file' => $error->getFile(), 'line' => $error->getLine()], ...$error->getTrace()];
  $message = $error->getMessage();
  [$kind, $subject] = match (true) {
    // The library is written for a newer PHP.
    $error instanceof \CompileError && !$isSnippet($frames[0]) => ['disabled', 'PHP that can read ' . basename($error->getFile())],
    $error instanceof \CompileError => ['syntax', null],
    // The library needs an extension that this PHP lacks.
    !$isSnippet($frames[0]) && preg_match('/^Call to undefined function (?:\S*\\\\)?(\w+)|^Class "(\w+)" not found/', $message, $name) => ['disabled', end($name)],
    (bool) preg_match('/^Undefined (?:variable (\$\w+)|constant "(\w+)")|^Call to undefined function (\S+)\(|^Using (\$this)|^Cannot \w+ "(\w+)" when no class/', $message, $name) => ['name', end($name)],
    (bool) preg_match('/^(?:Class|Interface|Trait) "(.+)" not found/', $message, $name) =>
      [$own($name[1]) ? 'export' : (str_contains($name[1], '\\') ? 'module' : 'name'), $name[1]],
    preg_match('/^Call to undefined method (.+)::(\w+)/', $message, $name) && $own($name[1]) => ['member', $name[2]],
    $error instanceof \ArgumentCountError && $isSnippet($frames[1] ?? []) => ['signature', null],
    default => ['other', null],
  };
  $line = array_values(array_filter($frames, $isSnippet))[0]['line'] ?? 1;
  return array_filter([
    'kind' => $kind, 'subject' => $subject, 'type' => $error::class, 'message' => substr($message, 0, 1000), 'line' => $line,
    'inside' => !$isSnippet($frames[0]), 'isRefusal' => $error instanceof \Exception && !$isSnippet($frames[0]),
    'partOf' => $kind == 'syntax' ? part_of($line) : null,
  ], fn ($value) => $value !== null);
}

function report(array $report): void {
  fwrite(STDERR, "\n" . REQUEST['mark'] . json_encode($report, JSON_INVALID_UTF8_SUBSTITUTE) . "\n");
}

// Code that parses and cannot be declared, such as a class with only the methods that matter, ends PHP with no exception.
register_shutdown_function(function () {
  $error = error_get_last();
  if (!$error || !($error['type'] & (E_ERROR | E_COMPILE_ERROR)) || !str_contains($error['file'], "eval()'d code")) return;
  report(['end' => 'raised', 'error' => ['kind' => 'syntax', 'type' => 'Fatal error', 'partOf' => 'a larger program'] + $error]);
});

load_project((string) getenv('KIBBLE_PHP_PROJECT'), (string) getenv('KIBBLE_PHP_CHECKOUT'));
set_error_handler(fn ($level, $message, $file, $line) =>
  str_starts_with($message, 'Undefined variable') && throw new \ErrorException($message, 0, $level, $file, $line));
ob_start();
foreach (REQUEST['prelude'] as $__source) try { eval(with_imports($__source)); } catch (\Throwable) {}
ob_end_clean();
$__before = array_map(fn ($name) => "\$$name", array_keys(get_defined_vars()));
try {
  eval(with_imports(REQUEST['code']));
} catch (\Throwable $__error) {
  fwrite(STDERR, $__error::class . ': ' . $__error->getMessage() . "\n");
}
preg_match_all('/\$\w+/', REQUEST['code'], $__named);
preg_match_all('/\w+/', REQUEST['code'], $__words);
$__bindings = isset($__error) ? [] : [['names' => array_values(array_diff($__named[0], $__before)), 'source' => REQUEST['code'], 'declaration' => false]];
foreach (imports(REQUEST['code']) as $__name => $__source) $__bindings[] = ['names' => [$__name], 'source' => $__source, 'declaration' => true];
report([
  ...isset($__error) ? ['end' => 'raised', 'error' => describe($__error)] : ['end' => 'done'],
  'bindings' => $__bindings,
  'uses' => [...array_intersect($__before, $__named[0]), ...array_intersect(array_keys(imports(implode("\n", REQUEST['prelude']))), $__words[0])],
]);
exit(isset($__error) ? 1 : 0);
