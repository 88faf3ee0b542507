#!/usr/bin/env python3
"""Fills the template of the manual page or of a shell's completion from the command's --help,
so that the option tables in src/cli stay the only list of options."""

import argparse
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

OPTION_LINE = re.compile(r"  (?:(-\w), |    )(--[\w-]+)(?: (\S+))? +(.+)")


@dataclass
class Option:
    flags: list[str]
    value: str  # its placeholder; empty if it takes none
    help: str
    choices: list[str]


@dataclass
class Command:
    name: str
    summary: str
    usage: str
    description: str
    options: list[Option]
    examples: list[str]


def output(*words: str) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def section(text: str, heading: str) -> list[str]:
    return text.split(f"\n{heading}:\n")[1].split("\n\n")[0].splitlines()


def read_option(line: str, choices: dict[str, list[str]]) -> Option:
    found = OPTION_LINE.fullmatch(line)
    if not found:
        raise ValueError(f"this line of the help is no option: {line!r}")
    letter, name, value, help_text = found.groups("")
    return Option([letter, name] if letter else [name], value, help_text, choices.get(name, []))


def read_command(program: str, name: str, summary: str) -> Command:
    text = output(program, name, "--help")
    usage, description = text.split("\nOptions:\n")[0].split("\n\n", 1)
    choices = {flag: words for flag, *words
               in map(str.split, output(program, name, "--list-choices").splitlines())}
    return Command(name, summary, usage.split(" ", 1)[1], description.strip(),
                   [read_option(line, choices) for line in section(text, "Options")],
                   [line.strip() for line in section(text, "Examples")])


def roff(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return re.sub(r"(?m)^\.", r"\\&.", text)


def manual_entry(command: Command) -> list[str]:
    lines = [f".SS {roff(command.usage)}", roff(command.description)]
    for option in command.options:
        flags = ", ".join(rf"\fB{roff(flag)}\fR" for flag in option.flags)
        lines += [".TP", flags + (rf" \fI{option.value}\fR" if option.value else ""),
                  roff(option.help)]
    return lines + [".PP", "Examples:", ".IP", ".EX", *map(roff, command.examples), ".EE"]


def bash_entry(command: Command) -> list[str]:
    flags = " ".join(flag for option in command.options for flag in option.flags)
    lines = [f"    {command.name})", f"        options='{flags}'"]
    if "FILE" in command.usage:
        lines.append("        operands=FILE")
    for option in command.options:
        kind = "FILE" if option.value.startswith("FILE") else option.value
        takes = " ".join([kind, *option.choices])
        lines += [f"        takes[{flag}]='{takes}'" for flag in option.flags if option.value]
    return lines + ["        ;;"]


def zsh_quoted(text: str) -> str:
    return "'" + text.replace("'", r"'\''") + "'"


def zsh_specification(option: Option, flag: str) -> str:
    repeats = "*" if "repeatable" in option.help else f"({' '.join(option.flags)})"
    description = re.sub(r"([][:\\])", r"\\\1", option.help)
    if not option.value:
        return f"{repeats}{flag}[{description}]"
    choices = " ".join(option.choices)
    action = " "
    if choices:
        action = f"_sequence compadd - {choices}" if option.value == "LIST" else f"({choices})"
    elif option.value.startswith("FILE"):
        action = "_files"
    joint = "=" if flag.startswith("--") else "+"
    return f"{repeats}{flag}{joint}[{description}]:{option.value}:{action}"


def zsh_entry(command: Command) -> list[str]:
    specifications = [zsh_specification(option, flag)
                      for option in command.options for flag in option.flags]
    specifications.append("*:file:_files" if "FILE" in command.usage else "*:size:()")
    return [f"{command.name})", "    specifications=(",
            *(f"        {zsh_quoted(text)}" for text in specifications), "    )", "    ;;"]


ENTRIES = {"manual": manual_entry, "bash": bash_entry, "zsh": zsh_entry}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("kind", choices=ENTRIES)
    parser.add_argument("template", type=Path)
    parser.add_argument("docs", help="the folder in which the manual is installed")
    arguments = parser.parse_args()
    program = str(arguments.program.resolve())
    commands = [read_command(program, *line.split(maxsplit=1))
                for line in section(output(program, "--help"), "Commands")]
    fields = {
        "VERSION": output(program, "--version").strip(),
        "DOCS": roff(arguments.docs),
        "NAMES": " ".join(command.name for command in commands),
        "SUMMARIES": "\n    ".join(zsh_quoted(f"{command.name}:{command.summary}")
                                   for command in commands),
        "ENTRIES": "\n".join(line for command in commands
                             for line in ENTRIES[arguments.kind](command)),
    }
    text = arguments.template.read_text()
    for name, value in fields.items():
        text = text.replace(f"@{name}@", value)
    print(text, end="")


if __name__ == "__main__":
    main()
