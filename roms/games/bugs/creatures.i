; The creatures and the pointer. One shape serves for ladybirds and beetles, with other inks:
;   s h d  the shell, its highlight and its shade     *  spots     j  jaws     o  the outline of a selected one
;   1 2    the legs in the two steps of the walk

LadybirdInks
	dc.b	"k",OPAQUE+BLACK,"w",OPAQUE+WHITE,"y",OPAQUE+YELLOW,"s",OPAQUE+RED,"h",OPAQUE+PINK
	dc.b	"d",OPAQUE+MAROON,"*",OPAQUE+BLACK,"j",0,"o",0,0
SelectedInks
	dc.b	"o",OPAQUE+WHITE,0
BeetleInks
	dc.b	"s",OPAQUE+VIOLET+1,"h",OPAQUE+VIOLET+2,"d",OPAQUE+VIOLET,"*",OPAQUE+VIOLET+1,"j",OPAQUE+GOLD
	dc.b	"o",0,0
LeftStepInks
	dc.b	"1",OPAQUE+BLACK,"2",0,0
RightStepInks
	dc.b	"1",0,"2",OPAQUE+BLACK,0

NorthArt
	dc.b	".....j....j....."
	dc.b	".....jooooj....."
	dc.b	".....okkkko....."
	dc.b	"..1.okwkkwko.2.."
	dc.b	"...1okkkkkko2..."
	dc.b	".22ohhskdhhso11."
	dc.b	"..ohhsskdsssdo.."
	dc.b	"..oh**skds**do.."
	dc.b	"2.os**skds**do.1"
	dc.b	".1osssskdsssdo2."
	dc.b	"1.osss*kd*ssdo.2"
	dc.b	"..oss**kd**sdo.."
	dc.b	".2.odddkddddo.1."
	dc.b	"2.1.oddkdddo.2.1"
	dc.b	".....oooooo....."
	dc.b	"................"

NorthEastArt
	dc.b	"............jj.."
	dc.b	".....2.1..oj...."
	dc.b	"......21ookoo..j"
	dc.b	".1..ooookkwkko.j"
	dc.b	"..1ohhhhhkkkkoj."
	dc.b	"2.ohh**ssskkwko."
	dc.b	".2oss**sskdkko.."
	dc.b	".osssssskssdko.."
	dc.b	"2od**ssksssdo22."
	dc.b	".od**skss**do1.."
	dc.b	"1odssksss**do.1."
	dc.b	"1.odks**ssddo..."
	dc.b	"..okds**sddo...."
	dc.b	"...ooddddoo2...."
	dc.b	".....oooo1..2..."
	dc.b	"....22.1..1....."

SplatArt
	dc.b	"................"
	dc.b	".......y........"
	dc.b	"..y.........k..."
	dc.b	"......yyy..k...."
	dc.b	"..k.yyyyyyy....."
	dc.b	"...kyydyyyyy..y."
	dc.b	"...yyddkydyy...."
	dc.b	".y.yyykddddyy..."
	dc.b	"...yydddkdyyy..."
	dc.b	"..kyyyydddyykk.."
	dc.b	".k..yydyyyyy...."
	dc.b	".....yyyyyy..y.."
	dc.b	"...y...yy.k....."
	dc.b	"...........k...."
	dc.b	".......y........"
	dc.b	"................"

PointerArt
	dc.b	"kk.............."
	dc.b	"kwk............."
	dc.b	"kwwk............"
	dc.b	"kwywk..........."
	dc.b	"kwyywk.........."
	dc.b	"kwyyywk........."
	dc.b	"kwyyyywk........"
	dc.b	"kwyyyyywk......."
	dc.b	"kwyyykkkkk......"
	dc.b	"kwkyyk.........."
	dc.b	"kk.kyyk........."
	dc.b	"k..kyyk........."
	dc.b	"....kk.........."
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"

	even
