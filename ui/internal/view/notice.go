package view

// Notice is what the licence of the Blades in the Dark SRD asks us to show.
const Notice = "This work is based on Blades in the Dark (found at http://www.bladesinthedark.com/), " +
	"product of One Seven Design, developed and authored by John Harper, and licensed for our use " +
	"under the Creative Commons Attribution 3.0 Unported license (http://creativecommons.org/licenses/by/3.0/).\n" +
	"fitd is unofficial, and is not endorsed by One Seven Design or John Harper."
