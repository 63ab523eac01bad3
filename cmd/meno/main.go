// Meno is a self-hosted tutor that makes the learner do the thinking. This package holds its
// commands, and is the only place that wires the other packages together.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"
)

// commands is the command line. A command's Run method may ask for a context.Context, the
// console and the config.Config.
type commands struct {
	Serve       serveCommand       `cmd:"" default:"withargs" help:"Serve the tutor. This is what meno does with no command."`
	Doctor      doctorCommand      `cmd:"" help:"Try each configured part, and say how to mend it."`
	Backup      backupCommand      `cmd:"" help:"Copy the database and files into one file, while Meno serves."`
	Restore     restoreCommand     `cmd:"" help:"Fill a new install from a backup."`
	MigrateData migrateDataCommand `cmd:"" help:"Copy a SQLite install to PostgreSQL and S3, and verify it."`
	Alerts      alertsCommands     `cmd:"" help:"Read and acknowledge safety alerts."`
	Flags       flagsCommand       `cmd:"" help:"List the problems that are flagged for a teacher, newest first."`
	Owner       ownerCommands      `cmd:"" help:"Get the owner back in."`
	Account     accountCommands    `cmd:"" help:"Get anybody else back in."`
	MCP         mcpCommand         `cmd:"" name:"mcp" help:"Speak MCP on standard input and output, for an assistant or an editor."`
	Grade       gradeCommand       `cmd:"" help:"Mark learners' papers against one question paper."`
	Exercise    exerciseCommands   `cmd:"" help:"Check and write exercises for Teach."`
	Python      pythonCommands     `cmd:"" help:"Manage the Python that runs in learners' browsers."`
	Export      exportCommands     `cmd:"" help:"Write records out for research."`
	Train       trainCommands      `cmd:"" help:"Learn from this install's own records."`
	Math        mathCommands       `cmd:"" help:"Use the maths engine."`
	Eval        evalCommands       `cmd:"" help:"Measure a part of the tutor."`
	Bench       benchCommands      `cmd:"" help:"Measure how much this machine can serve."`
	OpenAPI     openAPICommand     `cmd:"" name:"openapi" help:"Print the OpenAPI document."`
	Version     versionCommand     `cmd:"" help:"Print the version."`
}

// console is the program's surroundings, which tests replace.
type console struct {
	in       io.Reader
	out, err io.Writer
	environ  []string
}

func main() {
	os.Exit(run(context.Background(), os.Args[1:], console{in: os.Stdin, out: os.Stdout, err: os.Stderr, environ: os.Environ()}))
}

// run carries out a command line and returns the exit status.
func run(ctx context.Context, args []string, c console) int {
	flags := newSettingFlags()
	helped := false
	parser := kong.Must(&commands{},
		kong.Name("meno"),
		kong.Description("A tutor that makes the learner do the thinking."),
		kong.Embed(flags.pointer()),
		kong.ConfigureHelp(kong.HelpOptions{FlagsLast: true, Compact: true}),
		kong.Writers(c.out, c.err),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(c),
		kong.BindToProvider(flags.load),
	)
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		fmt.Fprintf(c.err, "meno: %v\nRun “meno --help” for the commands and settings.\n", err)
		return usageStatus(args)
	}
	if err := command.Run(); err != nil {
		fmt.Fprintf(c.err, "meno: %v\n", err)
		if coder := kong.ExitCoder(nil); errors.As(err, &coder) {
			return coder.ExitCode()
		}
		return 1
	}
	return 0
}
