# Runs one Ruby snippet after its prelude, and reports on it as lib/judge/snippets/report.ts describes.
require "json"
require "ripper"
require "stringio"

module Kibble
  REQUEST = JSON.parse(File.read(ARGV.shift))
  SCOPE = TOPLEVEL_BINDING.dup

  def self.own?(thing)
    name = (thing.is_a?(Module) ? thing : thing.class).name.to_s
    REQUEST["ownModules"].include?(name.split("::").first.to_s.downcase)
  end

  def self.kind_of(error, inside)
    case error
    when SyntaxError then { kind: "syntax", line: error.message[/snippet:(\d+)/, 1].to_i }
    when LoadError then { kind: "module", subject: error.path.to_s }
    when ArgumentError
      is_call = error.message.match?(/^(wrong number|unknown keyword|missing keyword)/) && error.backtrace[1].to_s.start_with?("snippet:")
      { kind: is_call && inside ? "signature" : "other" }
    when NameError
      receiver = (error.receiver rescue nil)
      is_bare = receiver.equal?(SCOPE.receiver) || receiver == Object || error.name.to_s.match?(/^[A-Z]/) && !own?(receiver)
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
      .merge(unbound_on(line))
  end

  # A variable that the page never sets raises no NameError if every object has a method of that name, as with `hash`.
  def self.unbound_on(line)
    bare = Ripper.sexp(REQUEST["code"]).to_a.flatten.each_cons(4).select { |kind, *, at| kind == :vcall && at == line }
    name = bare.map { |words| words[2].to_sym }.find { |word| Object.method_defined?(word) && !SCOPE.local_variable_defined?(word) }
    name ? { kind: "name", subject: name.to_s, inside: false } : {}
  end

  def self.names
    (SCOPE.local_variables + Object.constants).map(&:to_s)
  end

  def self.run
    REQUEST["ownModules"].each { |name| begin require name; rescue LoadError; end }
    $stdout = StringIO.new
    REQUEST["prelude"].each { |source| begin SCOPE.eval(source, "prelude"); rescue StandardError, ScriptError; end }
    $stdout = STDOUT
    before = names
    code = REQUEST["code"]
    begin
      SCOPE.eval(code, "snippet")
    rescue StandardError, ScriptError => error
      warn "#{error.class}: #{error.message}"
    end
    uses = SCOPE.local_variables.map(&:to_s) & before & code.scan(/\w+/)
    bindings = error ? [] : [{ names: (names - before) & code.scan(/\w+/), source: code, declaration: false }]
    report = { end: error ? "raised" : "done", error: error && describe(error), uses: uses, bindings: bindings }
    $stdout.flush
    warn "\n#{REQUEST["mark"]}#{JSON.generate(report.compact)}"
    exit error ? 1 : 0
  end
end

Kibble.run
