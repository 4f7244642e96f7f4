"""Refusing an option that is given twice."""

from collections import Counter

import click


class NoRepeats(click.Command):
    """A command that refuses a repeated option. click would silently keep only its last value."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        options = Counter(each for each in given if isinstance(each, click.Option))
        for option, times in options.items():
            if times > 1 and not (option.multiple or option.is_flag or ctx.resilient_parsing):
                name = max(option.opts, key=len)
                raise click.ClickException(f"This takes one {name}, and was given {times}.")
        return super().parse_args(ctx, args)
