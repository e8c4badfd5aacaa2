"""The style sheet of Textual's own widgets."""

CSS = """
/* The background stays the terminal's own, so a colour is a middle tone or brings its ground. */
Page { overflow: hidden; }
Page .bar, Page.-short .foot { height: 1; }
Page .foot { height: 2; }
Page .body, Page .above { height: 1fr; min-height: 0; }

OptionList, Static, Toast { background: ansi_default; color: ansi_default; }

Center { max-height: 80%; }
Menu.-short Center { max-height: 100%; }
Menu.-short .above, Menu.-short .body { display: none; }
MainMenu Vertical .above { height: 5fr; }
Gallery Middle { height: 100%; max-width: 100%; }
Gallery.-roomy Middle { padding: 0 1; }
Gallery .body { width: 1fr; }
ResultsScreen Vertical .above { height: 2; }
OptionList { width: auto; max-width: 100%; text-wrap: nowrap; text-overflow: ellipsis; }
OptionList > .option-list--option-hover { background: ansi_default; text-style: bold; }
OptionList > .option-list--option-highlighted {
    color: #ffffff;
    background: #005fd7;
    text-style: bold;
}
OptionList:nocolor > .option-list--option-highlighted { text-style: bold underline; }
OptionList, VerticalScroll {
    scrollbar-size-vertical: 1;
    scrollbar-background: ansi_default;
    scrollbar-color: #878787;
}
HelpScreen VerticalScroll { align: center middle; }
HelpScreen Static { width: 100%; max-width: 78; padding: 1 1 0 1; }

ToastRack { scrollbar-size-vertical: 0; }
Toast { width: 100%; max-width: 100%; margin: 0; padding: 0 1; color: #af8700; text-style: bold; }
"""
