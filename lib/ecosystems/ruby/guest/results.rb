# Runs code in pieces, each up to a `# => result`, and compares the results that are plain literals.
module Kibble
  module Results
    ARROW = /\A#\s*=>\s*/
    LITERAL_TOKENS = %i[
      on_tstring_beg on_tstring_content on_tstring_end on_int on_float on_symbeg on_label on_label_end on_comma
      on_lbracket on_rbracket on_lbrace on_rbrace on_sp on_nl on_ignored_nl
    ].freeze

    def self.parses?(code)
      verbose, $VERBOSE = $VERBOSE, nil
      RubyVM::InstructionSequence.compile(code)
      true
    rescue SyntaxError
      false
    ensure
      $VERBOSE = verbose
    end

    def self.literal?(text)
      tokens = Ripper.lex(text)
      !text.empty? && !text.match?(/\.\.\.|…/) && parses?(text) && [[], *tokens].each_cons(2).all? do |before, (_, type, word)|
        LITERAL_TOKENS.include?(type) || %w[=> - nil true false].include?(word) || before[1] == :on_symbeg
      end
    end

    def self.plain?(value)
      case value
      when Array, Hash then value.to_a.all? { |item| plain?(item) }
      else [String, Symbol, Integer, Float, NilClass, TrueClass, FalseClass].any? { |type| type === value }
      end
    end

    # A page may round a number, or show a value as it prints.
    def self.agrees?(shown, value)
      expected = eval(shown)
      expected == value || [shown, expected].include?(value.to_s) || shown[1..-2] == value.inspect[1..-2] && value.is_a?(String) ||
        value.is_a?(Float) && expected.is_a?(Numeric) && (value - expected).abs < 10.0**-shown[/\.(\d+)/, 1].to_s.size
    end

    # For each arrow: the last line of the code before it, its own line, and what it shows, with the comments that go on from it.
    def self.arrows(code)
      lines = code.lines
      Ripper.lex(code).select { |_, type, text| type == :on_comment && text.match?(ARROW) }.filter_map do |(line, _), _, text|
        last = line.downto(1).find { |at| !lines[at - 1].match?(/^\s*(#|$)/) }
        more = lines.drop(line).take_while { |row| row.match?(/^\s*#(?!\s*=>)/) }.map { |row| row.sub(/^\s*#/, "") }
        [last, line, [text.sub(ARROW, ""), *more]] if last
      end
    end

    def self.check(code, scope)
      lines = code.lines
      done = 0
      (parses?(code) ? arrows(code) : []).each do |last, line, rows|
        piece = lines[done...last].join
        # An arrow inside a block or a chain of calls follows no statement of its own.
        next unless last > done && parses?(piece) && parses?(lines.drop(last).join)
        first, done = done + 1, last
        begin
          value = scope.eval(piece, "snippet", first)
        rescue StandardError => error
          # A page goes on after an error that it shows.
          rows.join.match?(/\b#{error.class.name.to_s[/\w+\z/]}\b/) ? next : raise
        end
        shown = (1..rows.size).map { |count| rows.take(count).join.strip }.find { |text| literal?(text) }
        # After `puts`, the end of a block or a call that gives nil, the arrow is as likely to show what was printed.
        next if !shown || !plain?(value) || lines[last - 1].match?(/\b(puts|print|pp)\b|^\s*end\b/) || value.nil?
        yield({ line: last, shownLine: line, shown: shown, actual: value.inspect.scrub }) unless agrees?(shown, value)
      end
      scope.eval(lines.drop(done).join, "snippet", done + 1)
    end
  end
end
