# Runs one Ruby snippet after its prelude, and reports on it as lib/judge/snippets/report.ts describes.
require "json"
require "ripper"
require "stringio"
require_relative "results"

module Kibble
  REQUEST = JSON.parse(File.read(ARGV.shift))
  SCOPE = TOPLEVEL_BINDING.dup
  # What a page may have cut its code out of.
  WHOLES = {
    "a hash" => "{\n%s\n}", "an array" => "[\n%s\n]", "a call" => "call(\n%s\n)", "a chain of calls" => "it\n%s",
    "a method" => "def it\n%s\nend", "a case" => "case it\n%s\nend", "a block" => "it do\n%s\nend", "a class" => "%s\nend"
  }.freeze

  def self.own?(thing)
    name = (thing.is_a?(Module) ? thing : thing.class).name.to_s
    REQUEST["ownModules"].include?(name.split("::").first.to_s.downcase)
  end

  # Whether the project's loaded files define a method of this name.
  def self.spelt?(name)
    files = $LOADED_FEATURES.select { |path| path.end_with?(".rb") && REQUEST["ownModules"].include?(feature(path)[/\A[\w-]+/]) }
    files.any? { |path| File.binread(path).match?(/\bdef (self\.)?#{Regexp.escape(name)}(?![\w?!])/) }
  end

  def self.part_of(line)
    code = REQUEST["code"]
    paragraph = code.lines.each_with_index.slice_after { |text, _| text.strip.empty? }.find { |rows| rows.last[1] >= line - 1 }
    parts = [code.gsub(/^require .*/, ""), paragraph&.map(&:first)&.join].compact.reject { |part| Results.parses?(part) }
    WHOLES.find { |_, whole| parts.any? { |part| Results.parses?(format(whole, part)) } }&.first
  end

  # `require_relative` names a file of the gem by its whole path.
  def self.feature(path)
    folder = $LOAD_PATH.find { |one| path.start_with?("#{one}/") }
    folder ? path.delete_prefix("#{folder}/") : path
  end

  def self.kind_of(error, inside)
    case error
    when SyntaxError
      line = error.message[/snippet:(\d+)/, 1].to_i
      { kind: "syntax", line: line, partOf: part_of(line) }.compact
    when LoadError then { kind: "module", subject: feature(error.path.to_s) }
    when ArgumentError
      is_call = error.message.match?(/^(wrong number|unknown keyword|missing keyword)/) && error.backtrace[1].to_s.start_with?("snippet:")
      { kind: is_call && inside ? "signature" : "other" }
    when NameError
      receiver = (error.receiver rescue nil)
      is_bare = receiver.equal?(SCOPE.receiver) || receiver == Object || error.name.to_s.match?(/^[A-Z]/) && !own?(receiver)
      # Another gem, such as RSpec or Active Support, may add this method to every object or to Ruby's own.
      is_bare ||= !inside && !receiver.nil? && !own?(receiver) && !spelt?(error.name)
      kind = is_bare ? "name" : inside || !own?(receiver) ? "other" : receiver.is_a?(Module) ? "export" : "member"
      { kind: kind, subject: error.name.to_s }
    else { kind: "other" }
    end
  end

  def self.raise?(place)
    File.file?(place&.path.to_s) && File.readlines(place.path)[place.lineno - 1].to_s.match?(/\b(raise|fail)\b/)
  end

  def self.describe(error)
    frames = error.backtrace.to_a
    inside = !frames.first.to_s.start_with?("snippet:") && !error.is_a?(ScriptError)
    line = frames.join("\n")[/^snippet:(\d+)/, 1]&.to_i || 1
    { type: error.class.name, message: error.message[0, 1000], inside: inside, line: line, isRefusal: inside && raise?(error.backtrace_locations&.first) }.merge(kind_of(error, inside))
      .merge(error.is_a?(ScriptError) ? {} : unbound_on(line))
  end

  # A variable that the page never sets raises no NameError if every object has a method of that name, as with `hash`,
  # or if it belongs to the object of a method that is not shown.
  def self.unbound_on(line)
    words = Ripper.sexp(REQUEST["code"]).to_a.flatten.each_cons(4)
    bare = words.select { |kind, *, at| kind == :vcall && at == line }.map { |found| found[2].to_sym }
    fields = words.select { |kind, type, _, at| kind == :var_ref && type == :@ivar && at <= line }.map { |found| found[2] }
    name = bare.find { |word| Object.method_defined?(word) && !SCOPE.local_variable_defined?(word) } ||
      fields.find { |word| !SCOPE.receiver.instance_variable_defined?(word) && !REQUEST["code"].match?(/#{word} *(\|\|)?=/) } ||
      REQUEST["code"].lines[line - 1].to_s[/^super\b/]
    name ? { kind: "name", subject: name.to_s, inside: false } : {}
  end

  def self.names
    (SCOPE.local_variables + Object.constants).map(&:to_s)
  end

  # Returns the error, if the project needs a gem that is not here.
  def self.load_project
    REQUEST["ownModules"].filter_map do |name|
      require name
      nil
    rescue LoadError => error
      error unless error.path == name
    end.first
  end

  def self.inert?(code)
    (Ripper.sexp(code).to_a.flatten & %i[call vcall fcall command command_call aref binary const_path_ref]).empty?
  end

  def self.run
    unmet = load_project
    $stdout = StringIO.new
    REQUEST["prelude"].each { |source| begin SCOPE.eval(source, "prelude"); rescue StandardError, ScriptError; end }
    $stdout = STDOUT
    before = names
    code = REQUEST["code"]
    mismatches = []
    begin
      Results.check(code, SCOPE) { |mismatch| mismatches << mismatch }
    rescue StandardError, ScriptError => error
      error = unmet if unmet && error.is_a?(NameError) && error.name.to_s.match?(/^[A-Z]/)
      warn "#{error.class}: #{error.message}"
    end
    uses = SCOPE.local_variables.map(&:to_s) & before & code.scan(/\w+/)
    bindings = error ? [] : [{ names: (names - before) & code.scan(/\w+/), source: code, declaration: false }]
    report = { end: error ? "raised" : "done", error: error && describe(error), uses: uses, bindings: bindings, mismatches: mismatches, inert: inert?(code) }
    $stdout.flush
    warn "\n#{REQUEST["mark"]}#{JSON.generate(report.compact)}"
    exit error ? 1 : 0
  end
end

Kibble.run
