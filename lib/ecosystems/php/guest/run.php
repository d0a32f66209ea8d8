<?php
// Runs one PHP snippet after its prelude, and reports on it as lib/judge/snippets/report.ts describes.
namespace Kibble;

define('Kibble\REQUEST', json_decode(file_get_contents($argv[1]), true));

// Composer's loader where there is one, and else the checkout's own classes by the paths that composer.json gives.
function load_project(string $project, string $checkout): void {
  if (is_file("$project/vendor/autoload.php")) require "$project/vendor/autoload.php";
  $autoload = json_decode(@file_get_contents("$checkout/composer.json"), true)['autoload'] ?? [];
  spl_autoload_register(function ($class) use ($autoload, $checkout) {
    foreach ($autoload['psr-4'] ?? [] as $prefix => $folders) foreach ((array) $folders as $folder) {
      $file = "$checkout/$folder/" . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
      if (str_starts_with($class, $prefix) && is_file($file)) require_once $file;
    }
  });
  if (!is_file("$project/vendor/autoload.php")) foreach ($autoload['files'] ?? [] as $file) @include_once "$checkout/$file";
}

// The opening tag, the loader and strict_types cannot stand in code that is evaluated. Every line keeps its number.
function plain(string $code): string {
  return preg_replace('/^\h*<\?php|^\h*(require|include)(_once)?\b.*autoload\.php.*|^declare\(strict_types.*/m', '', $code);
}

function describe(\Throwable $error): array {
  $own = fn ($name) => in_array(explode('\\', $name)[0], REQUEST['ownModules']) && str_contains($name, '\\');
  $isSnippet = fn ($frame) => str_contains($frame['file'] ?? '', "eval()'d code");
  $frames = [['file' => $error->getFile(), 'line' => $error->getLine()], ...$error->getTrace()];
  $message = $error->getMessage();
  [$kind, $subject] = match (true) {
    $error instanceof \ParseError => ['syntax', null],
    // The library needs an extension that this PHP lacks.
    !$isSnippet($frames[0]) && preg_match('/^Call to undefined function (?:\S*\\\\)?(\w+)/', $message, $name) => ['disabled', $name[1]],
    (bool) preg_match('/^Undefined variable \$(\w+)|^Call to undefined function (\S+)\(/', $message, $name) => ['name', end($name)],
    (bool) preg_match('/^(?:Class|Interface|Trait) "(.+)" not found/', $message, $name) =>
      [$own($name[1]) ? 'export' : (str_contains($name[1], '\\') ? 'module' : 'name'), $name[1]],
    preg_match('/^Call to undefined method (.+)::(\w+)/', $message, $name) && $own($name[1]) => ['member', $name[2]],
    $error instanceof \ArgumentCountError && $isSnippet($frames[1] ?? []) => ['signature', null],
    default => ['other', null],
  };
  $line = array_values(array_filter($frames, $isSnippet))[0]['line'] ?? 1;
  return array_filter(['kind' => $kind, 'subject' => $subject, 'type' => $error::class, 'message' => substr($message, 0, 1000), 'line' => $line, 'inside' => !$isSnippet($frames[0]), 'isRefusal' => $error instanceof \Exception && !$isSnippet($frames[0])]);
}

load_project((string) getenv('KIBBLE_PHP_PROJECT'), (string) getenv('KIBBLE_PHP_CHECKOUT'));
set_error_handler(fn ($level, $message, $file, $line) =>
  str_starts_with($message, 'Undefined variable') && throw new \ErrorException($message, 0, $level, $file, $line));
ob_start();
foreach (REQUEST['prelude'] as $__source) try { eval(plain($__source)); } catch (\Throwable) {}
ob_end_clean();
$__before = array_keys(get_defined_vars());
try {
  eval(plain(REQUEST['code']));
} catch (\Throwable $__error) {
  fwrite(STDERR, $__error::class . ': ' . $__error->getMessage() . "\n");
}
preg_match_all('/\$(\w+)/', REQUEST['code'], $__named);
$__report = isset($__error) ? ['end' => 'raised', 'error' => describe($__error)] : ['end' => 'done', 'bindings' => [
  ['names' => array_values(array_diff($__named[1], $__before)), 'source' => REQUEST['code'], 'declaration' => false],
]];
fwrite(STDERR, "\n" . REQUEST['mark'] . json_encode($__report + ['uses' => array_values(array_intersect($__before, $__named[1]))]) . "\n");
exit(isset($__error) ? 1 : 0);
