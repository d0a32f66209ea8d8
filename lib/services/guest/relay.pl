# Shares the session's loopback. It passes each line from a `docker` command there to kibble, and kibble's answers back.
# kibble's other request is "forward PUBLISHED TARGET", for a port that a container publishes under another number.
use strict;
use IO::Select;
use IO::Socket::INET;

$| = 1;
$SIG{CHLD} = $SIG{PIPE} = "IGNORE";
my (%forwarders, $client, $pending);
my $server = listen_on(shift) or die "cannot listen: $!";
print "ready\n";

sub listen_on { IO::Socket::INET->new(LocalAddr => "127.0.0.1", LocalPort => shift, Listen => 16, ReuseAddr => 1) }

sub forward {
  my ($published, $target) = @_;
  if (my $old = delete $forwarders{$published}) { kill "KILL", $old; waitpid $old, 0 }
  my $listener = $target && listen_on($published) or return;
  return if $forwarders{$published} = fork;
  close $client if $client;
  while (1) {
    my $near = $listener->accept or next;
    next if fork;
    close $listener;
    my $far = IO::Socket::INET->new("127.0.0.1:$target") or exit;
    ($near, $far) = ($far, $near) if fork;
    while (sysread $near, my $bytes, 65536) { print $far $bytes }
    shutdown $far, 1;
    exit;
  }
}

while (1) {
  for my $ready (IO::Select->new(\*STDIN, $client // $server)->can_read) {
    if ($ready == $server) {
      $client = $server->accept;
    } elsif ($client && $ready == $client) {
      if (sysread $client, my $bytes, 1 << 20) { print $bytes } else { undef $client; print "\nclosed\n" }
    } else {
      sysread STDIN, my $bytes, 1 << 20 or exit;
      $pending .= $bytes;
      while ($pending =~ s/^(.*)\n//) {
        my $line = $1;
        if ($line =~ /^forward (\d+) (\d+)$/) { forward($1, $2) } elsif ($client) { print $client "$line\n" }
      }
    }
  }
}
