"""The command line: arguments, exit statuses and output, a file a command."""
