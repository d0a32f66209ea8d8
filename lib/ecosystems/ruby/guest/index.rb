# index.rb FOLDER: makes FOLDER, which holds gems/*.gem, a source. `gem generate_index` is no longer part of RubyGems.
require "fileutils"
require "rubygems/package"
require "zlib"

Dir.chdir(ARGV[0])
FileUtils.mkdir_p("quick/Marshal.4.8")
specs = Dir["gems/*.gem"].map do |file|
  spec = Gem::Package.new(file).spec
  File.rename(file, "gems/#{spec.file_name}")
  File.symlink("gems/#{spec.file_name}", "#{spec.name}.gem")
  File.binwrite("quick/Marshal.4.8/#{spec.full_name}.gemspec.rz", Zlib.deflate(Marshal.dump(spec)))
  [spec.name, spec.version, spec.platform.to_s]
end
{ "specs" => specs, "latest_specs" => specs, "prerelease_specs" => [] }.each do |name, listed|
  File.binwrite("#{name}.4.8.gz", Zlib.gzip(Marshal.dump(listed)))
end
