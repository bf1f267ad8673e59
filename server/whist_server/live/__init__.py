"""Tables in memory: the order of commands, timers, bots' turns and fan-out. No sockets."""
